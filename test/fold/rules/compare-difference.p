// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: compare-difference: ' %t
program
procedure p (x, y, z : integer; b : boolean);
begin                                // CHECK: begin
  b := x - y = 0;                    // CHECK-NEXT: b := x = y;
  x := 0
end;
begin end.
