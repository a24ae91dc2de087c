// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: negate-twice: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin         // CHECK: begin
  x := - - y  // CHECK-NEXT: x := y
end;          // CHECK-NEXT: end;
begin end.
