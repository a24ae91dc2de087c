// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: divide-minus-one: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin          // CHECK: begin
  x := y / -1  // CHECK-NEXT: x := -y
end;           // CHECK-NEXT: end;
begin end.
