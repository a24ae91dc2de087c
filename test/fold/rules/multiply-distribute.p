// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: multiply-distribute: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin               // CHECK: begin
  x := 3 * (x + 2); // CHECK-NEXT: x := (6 +)(3 * x);
  x := (x - 1) * 4  // CHECK-NEXT: x := (-4 +)(<< 2)x
end;                // CHECK-NEXT: end;
begin end.
