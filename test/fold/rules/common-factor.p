// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: common-factor: ' %t
program
procedure p (x, y, z : integer; b : boolean);
begin                                // CHECK: begin
  x := x * y + x * z;                // CHECK-NEXT: x := x * (y + z);
  x := 0
end;
begin end.
