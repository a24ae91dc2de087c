// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: subtract-from-constant: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin               // CHECK: begin
  x := 5 - 3 * x;   // CHECK-NEXT: x := (5 +)(-3 * x);
  x := 0 - x;       // CHECK-NEXT: x := -x;
  x := 5 - (x + 1)  // CHECK-NEXT: x := 4 - x
end;                // CHECK-NEXT: end;
begin end.
