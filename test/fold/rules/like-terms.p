// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: like-terms: ' %t
program
procedure p (x, y, z : integer; b : boolean);
begin                                // CHECK: begin
  x := x - x;                        // CHECK-NEXT: x := 0;
  x := x * 7 + x * 9;                // CHECK-NEXT: x := (<< 4)x;
  x := x + y - x;                    // CHECK-NEXT: x := y;
  x := readln() - readln();          // CHECK-NEXT: x := readln() - readln();
  x := x + readln() - x;             // CHECK-NEXT: x := x + readln() - x;
  x := 0
end;
begin end.
