// RUN: ppc -emit-llvm %s | FileCheck %s
// RUN: %everywhere %s
program
var n, seed, i : integer;
begin
  n := readln();
  while n <> 0 do begin write(n mod 1000, ' '); n := n div 1000 end;
  // CHECK: lshr i64 %{{.*}}, 41
  seed := readln();
  for i := 1 to readln() do seed := (seed * 1103515245 + 12345) mod 1000003;
  // CHECK: mul i32 %{{.*}}, 1103515245
  // CHECK-NOT: lshr
  // CHECK: srem i32 %{{.*}}, 1000003
  writeln(seed)
end.
// INPUT: 2147483647 1 1
// OUTPUT: 647 483 147 2 524281
// INPUT: -2147483648 0 0
// OUTPUT: -648 -483 -147 -2 0
// INPUT: 999999 0 1
// OUTPUT: 999 999 12345
