// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: if-constant: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                               // CHECK: begin
  if 1 < 2 then x := 1 else x := 2; // CHECK-NEXT: x := 1;
  if false then x := 3 else x := 4  // CHECK-NEXT: x := 4
end;                                // CHECK-NEXT: end;
begin end.
