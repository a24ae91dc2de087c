// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: multiply-zero: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin               // CHECK: begin
  x := 0 * (x + y); // CHECK-NEXT: x := 0;
  x := y * 0        // CHECK-NEXT: x := 0
end;                // CHECK-NEXT: end;
begin end.
