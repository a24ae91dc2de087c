// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: add-merge: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin                     // CHECK: begin
  x := x + 1 + 2;         // CHECK-NEXT: x := (3 +)x;
  x := y + 1 - 1;         // CHECK-NEXT: x := y;
  x := x + 40000 - 39999; // CHECK-NEXT: x := (1 +)x;
  x := x + 30000 + 30000  // CHECK-NEXT: x := x + 60000
end;                      // CHECK-NEXT: end;
begin end.
