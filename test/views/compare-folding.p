// RUN: ppc -compare-folding -target mips %s | FileCheck %s
program
function f (x, y : integer) : integer;
begin
  f := x - x + y
end;
function g (x : integer) : integer;
begin
  g := (x + 1) + 2 + 3 * 4
end;
begin writeln(f(1, 2) + g(3)) end.
// CHECK:      IR instructions mips instructions
// CHECK-NEXT: folded by neither ppc LLVM both neither ppc LLVM both
// CHECK-NEXT: f 3 3 1 1
// CHECK-NEXT: g 5 2 2 2
// CHECK:      in total
// CHECK:      constant 1
// CHECK-NEXT: add-immediate 1
// CHECK-NEXT: add-merge 2
// CHECK:      line 5: f := x - x + y
// CHECK-NEXT:   ppc: 2 operators
// CHECK:        LLVM: 0 operators
// CHECK-NOT:  line
