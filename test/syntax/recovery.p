// Each independent error is reported once, syntax and type errors alike.
// RUN: not ppc -fsyntax-only %s %only-these
program
var
  x : integer;
  y : 3;            // CHECK: :[[@LINE]]:7: error: expected a type ('integer', 'boolean' or 'array of ...') before '3'
  a : array of integer;
procedure p (n : integer; then : integer); // CHECK: :[[@LINE]]:27: error: expected a name, but 'then' is a keyword
begin end;
begin
  x := (1 + ;       // CHECK: :[[@LINE]]:13: error: expected an expression before ';'
  y := y + 1;
  p(1, 2);
  writeln(x x);     // CHECK: :[[@LINE]]:13: error: expected ',' or ')' before 'x'
  if then x := 1;   // CHECK: :[[@LINE]]:6: error: expected an expression before 'then'
  x := a[1, 2];     // CHECK: :[[@LINE]]:11: error: an array takes one index at a time; write 'a[i][j]'
  var z : integer;  // CHECK: :[[@LINE]]:3: error: variables are declared in a 'var' section, before 'begin'
  a := new array of integer (3); // CHECK: :[[@LINE]]:29: error: expected '[' before '('
  for x := 1 2 do writeln(x);    // CHECK: :[[@LINE]]:14: error: expected 'to' or 'downto' before '2'
  writeln(1 + true) // CHECK: :[[@LINE]]:15: error: an operand of '+' must have type 'integer', not 'boolean'
end.
