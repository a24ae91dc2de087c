// A caller deals with the calls that would not recurse, even if more follows the test.
// RUN: ppc -O2 -emit-llvm -export walk %s | FileCheck %s
program
function walk (n : integer) : integer;
var i, total : integer;
begin
  if n = 0 then
    total := 12345
  else
    for i := 1 to n do total := total + walk(readln());
  walk := total
end;
begin end.
// CHECK: %[[N:.*]] = {{.*}}call i32 @ppc_read_integer(
// CHECK: icmp eq i32 %[[N]], 0
// CHECK: call i32 @pp.walk(i32 %[[N]])
