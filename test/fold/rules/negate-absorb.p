// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: negate-absorb: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin          // CHECK: begin
  x := x + -y; // CHECK-NEXT: x := x - y;
  x := x - -y; // CHECK-NEXT: x := x + y;
  x := -x + y; // CHECK-NEXT: x := y - x;
  x := -x - y  // CHECK-NEXT: x := -(x + y)
end;           // CHECK-NEXT: end;
begin end.
