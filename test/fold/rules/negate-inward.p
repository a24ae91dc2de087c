// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: negate-inward: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin            // CHECK: begin
  x := -(x + 1); // CHECK-NEXT: x := -1 - x;
  x := -(3 * x); // CHECK-NEXT: x := -3 * x;
  x := -(x - y)  // CHECK-NEXT: x := y - x
end;             // CHECK-NEXT: end;
begin end.
