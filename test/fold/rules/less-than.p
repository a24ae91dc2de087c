// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: less-than: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin              // CHECK: begin
  b := x < 5;      // CHECK-NEXT: b := (< 5)x;
  b := 5 >= x;     // CHECK-NEXT: b := (< 6)x;
  b := x >= 5;     // CHECK-NEXT: b := x >= 5;
  b := x > 5;      // CHECK-NEXT: b := x > 5;
  b := x <= 32767; // CHECK-NEXT: b := x <= 32767;
  b := x = 5       // CHECK-NEXT: b := x = 5
end;               // CHECK-NEXT: end;
begin end.
