// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: constant: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                     // CHECK: begin
  x := 2 + 3 * 4 - 6 / 4; // CHECK-NEXT: x := 13;
  x := -7 mod 2;          // CHECK-NEXT: x := -1;
  x := 2147483647 + 1;    // CHECK-NEXT: x := -2147483648;
  x := -2147483648 / -1;  // CHECK-NEXT: x := -2147483648;
  x := -(2)+-(1 + 1);     // CHECK-NEXT: x := -4;
  b := not 3 <= 2         // CHECK-NEXT: b := true
end;                      // CHECK-NEXT: end;
begin end.
