// RUN: ppc -w -dupp -target mips -Rfold %s 2> %t | FileCheck %s --match-full-lines
// RUN: grep -F 'remark: displacement: ' %t
program
procedure p (x, y : integer; b : boolean; a : array of integer);
begin               // CHECK: begin
  x := a[x + 2];    // CHECK-NEXT: x := (a + (<< 2)x)[8]?;
  a[3] := x;        // CHECK-NEXT: a[12]? := x;
  x := a[x + 8192]  // CHECK-NEXT: x := (a + (<< 2)(8192 +)x)[0]?
end;                // CHECK-NEXT: end;
begin end.
