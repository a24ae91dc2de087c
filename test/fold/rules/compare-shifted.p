// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: compare-shifted: ' %t
program
procedure p (x, y, z : integer; b : boolean);
begin                                // CHECK: begin
  b := x + 1 = 5;                    // CHECK-NEXT: b := x = 4;
  b := x + 1 < x;                    // CHECK-NEXT: b := x > 2147483646;
  b := x + 1 < 5;                    // CHECK-NEXT: b := (< 5)(1 +)x;
  x := 0
end;
begin end.
