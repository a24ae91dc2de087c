// RUN: ppc -w -dupp -target mips -fno-checks %s | FileCheck %s --match-full-lines
program
var a, b : integer; t : array of integer;
procedure shift (j : integer);
begin
  t[j] := t[j-1]; j := j - 1
end;
begin end.
// CHECK:      procedure shift (j);
// CHECK-NEXT: begin
// CHECK-NEXT:   (global(8) + (<< 2)j)[0] := (global(8) + (<< 2)j)[-4];
// CHECK-NEXT:   j := (-1 +)j
// CHECK-NEXT: end;
