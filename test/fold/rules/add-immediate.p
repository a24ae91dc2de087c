// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: add-immediate: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin             // CHECK: begin
  x := x + 32767; // CHECK-NEXT: x := (32767 +)x;
  x := 5 + x;     // CHECK-NEXT: x := (5 +)x;
  x := x - 32768; // CHECK-NEXT: x := (-32768 +)x;
  x := x + 32768  // CHECK-NEXT: x := x + 32768
end;              // CHECK-NEXT: end;
begin end.
