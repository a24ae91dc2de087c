// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: logic-constant: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                      // CHECK: begin
  b := true and x = y;     // CHECK-NEXT: b := x = y;
  b := x = y or false;     // CHECK-NEXT: b := x = y;
  b := false and a[0] = 1; // CHECK-NEXT: b := false;
  b := x = y or true       // CHECK-NEXT: b := true
end;                       // CHECK-NEXT: end;
begin end.
