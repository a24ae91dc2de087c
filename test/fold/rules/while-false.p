// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: while-false: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                    // CHECK: begin
  while 2 < 1 do x := 1;
  x := 2                 // CHECK-NEXT: x := 2
end;                     // CHECK-NEXT: end;
begin end.
