// Only the parentheses that precedence needs are printed, and the result prints as itself.
// RUN: ppc -w -dpp %s > %t.p
// RUN: FileCheck %s --match-full-lines < %t.p
// RUN: ppc -w -dpp %t.p | diff - %t.p
program shapes;
var a, b : integer; p : boolean; m : array of array of integer;
function f (x, y : integer) : integer; external;
begin
  a := ((a + b) + (a * b)) - (a - b);
  a := (-(a)) * (-(a + 0xF)) div (a mod b);
  p := (not (a < b)) and ((p or p) = (a = b));
  (new array of integer [(3)])[(0)] := (m[a])[f((a), b)];
  if p then begin if p then a := 1 end else if a = 1 then a := 2 else writeln;
  while p do for a := 9 downto (b) do write('it''s', true)
end.
// CHECK:      program shapes;
// CHECK:      m : array of array of integer;
// CHECK:      function f (x : integer; y : integer) : integer; external;
// CHECK:      a := a + b + a * b - (a - b);
// CHECK-NEXT: a := -a * -(a + 0xF) div (a mod b);
// CHECK-NEXT: p := not a < b and (p or p) = (a = b);
// CHECK-NEXT: new array of integer [3][0] := m[a][f(a, b)];
// CHECK-NEXT: if p then
// CHECK-NEXT: begin
// CHECK-NEXT:   if p then
// CHECK-NEXT:     a := 1
// CHECK-NEXT: end
// CHECK-NEXT: else if a = 1 then
// CHECK-NEXT:   a := 2
// CHECK-NEXT: else
// CHECK-NEXT:   writeln;
// CHECK-NEXT: while p do
// CHECK-NEXT:   for a := 9 downto b do
// CHECK-NEXT:     write('it''s', true)
// CHECK-NEXT: end.
