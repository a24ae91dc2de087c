// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: compare-equal: ' %t
program
procedure p (x, y, z : integer; b : boolean);
begin                                // CHECK: begin
  b := x <= x;                       // CHECK-NEXT: b := true;
  b := x + 1 = x + 2;                // CHECK-NEXT: b := false;
  x := 0
end;
begin end.
