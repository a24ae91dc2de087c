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
    x := 3;
  if x = 0 then begin
    x := 1              // CHECK: :[[@LINE]]:11: error: expected 'end' before 'else'
  else x := 2;          // CHECK: :[[@LINE-2]]:17: note: to close this 'begin'
  if x = 0 then x := 1
  elseif x = 1 then     // CHECK: :[[@LINE]]:3: error: write 'else if', as two words
    x := 2
end.
