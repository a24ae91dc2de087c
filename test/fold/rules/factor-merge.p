// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: factor-merge: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                     // CHECK: begin
  x := 2 * (4 * x);       // CHECK-NEXT: x := (<< 3)x;
  x := 3 * x * 4;         // CHECK-NEXT: x := 12 * x;
  x := x * 65536 * 65536  // CHECK-NEXT: x := 0
end;                      // CHECK-NEXT: end;
begin end.
