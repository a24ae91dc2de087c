// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: multiply-shift: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                   // CHECK: begin
  x := 8 * x;           // CHECK-NEXT: x := (<< 3)x;
  x := x * -2147483648; // CHECK-NEXT: x := (<< 31)x;
  x := x * 6            // CHECK-NEXT: x := x * 6
end;                    // CHECK-NEXT: end;
begin end.
