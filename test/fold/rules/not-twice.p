// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: not-twice: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin             // CHECK: begin
  b := not not b  // CHECK-NEXT: b := b
end;              // CHECK-NEXT: end;
begin end.
