// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: factor-outward: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                     // CHECK: begin
  x := (2 * x) * (4 * y); // CHECK-NEXT: x := (<< 3)(x * y);
  x := x * (3 * y)        // CHECK-NEXT: x := 3 * (x * y)
end;                      // CHECK-NEXT: end;
begin end.
