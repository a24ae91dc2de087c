// RUN: not ppc -fsyntax-only %s %only-these
program
var
  x : integer           // CHECK: :[[@LINE]]:14: error: expected ';' before 'a'
  a : array of integer;
  b boolean;            // CHECK: :[[@LINE]]:4: error: expected ':' before 'boolean'
begin
  x := 1                // CHECK: :[[@LINE]]:9: error: expected ';' before 'x'
  x := (2 + 3;          // CHECK: :[[@LINE]]:14: error: expected ')' before ';'
  x := a[1;             // CHECK: :[[@LINE]]:11: error: expected ']' before ';'
  x := 1                // CHECK: :[[@LINE]]:9: error: expected ';' before 'for'
  for x := 1 to 2 do writeln;
  writeln(1; (2));      // CHECK: :[[@LINE]]:12: error: write ',' between arguments, not ';'
  writeln 'x';          // CHECK: :[[@LINE]]:11: error: a call needs parentheses around its arguments
  a(1) := 2;            // CHECK: :[[@LINE]]:8: error: a call cannot be assigned; an element is written 'a[i]'
  if b x := 1;          // CHECK: :[[@LINE]]:7: error: expected 'then' before 'x'
  while b x := 1;       // CHECK: :[[@LINE]]:10: error: expected 'do' before 'x'
  if b do x := 1;       // CHECK: :[[@LINE]]:8: error: an 'if' takes 'then', not 'do'
  while b then x := 1   // CHECK: :[[@LINE]]:11: error: a loop takes 'do', not 'then'
end                     // CHECK: :[[@LINE]]:4: error: expected '.' after the program's last 'end'
