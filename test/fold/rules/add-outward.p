// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: add-outward: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                     // CHECK: begin
  x := (x + 1) + (y + 2); // CHECK-NEXT: x := (3 +)(x + y);
  x := x - (y + 2)        // CHECK-NEXT: x := (-2 +)(x - y)
end;                      // CHECK-NEXT: end;
begin end.
