// RUN: not ppc -fsyntax-only %s %only-these
program
var x : integer;
begin
  if x = 0 then x := 1; // CHECK: :[[@LINE]]:23: error: no ';' goes before 'else'
  else x := 2;
  if x = 0 then
    x := 1;
    x := 2
  else                  // CHECK: :[[@LINE]]:3: error: this 'else' has no 'if'; several statements
    x := 3
end.
