// RUN: ppc -compare-folding -target mips %s | FileCheck %s
program
function f (x, y : integer) : integer;
begin
  f := x div 2 div 3
end;
function g (x : integer) : integer;
begin
  g := (x + 1) + 2 + 3 * 4
end;
begin writeln(f(1, 2) + g(3)) end.
// CHECK:      IR instructions mips instructions
// CHECK-NEXT: folded by neither ppc LLVM both neither ppc LLVM both
// CHECK-NEXT: f 3 3 2 2
// CHECK-NEXT: g 5 2 2 2
// CHECK:      in total
// CHECK:      constant 1
// CHECK-NEXT: add-merge 2
// CHECK-NEXT: add-immediate 1
// CHECK:      line 5: f := x div 2 div 3
// CHECK-NEXT:   ppc: 2 operators
// CHECK:        LLVM: 1 operator
// CHECK-NOT:  line
