// RUN: ppc -w -emit-llvm -export around %s | FileCheck %s
program
function run (a : array of integer; i, step : integer) : integer;
begin while a[i] > 0 do i := i + step; run := i end;

// A callee with a loop is inlined where it is hot, and a short loop is unrolled.
function around (a : array of integer; n : integer) : integer;
var i, k : integer;
begin
  for i := 0 to n do
  begin
    around := around + run(a, i, 1) - run(a, i, -1);
    for k := 1 to 3 do writeln(i + k)
  end
end;
// CHECK-LABEL:   define {{.*}} @pp.around(
// CHECK-NOT:     @pp.run
// CHECK-COUNT-3: @ppc_writeln_integer(
begin end.
