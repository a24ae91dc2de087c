// RUN: not ppc -fsyntax-only %s %only-these
program
var x : integer; a : array of integer;
function f (n : integer) : integer; begin f := n end;
procedure p (); begin end;
begin
  x := p();     // CHECK: :[[@LINE]]:8: error: 'p' is a procedure, so it gives no value
                // CHECK: :5:11: note: 'p' is declared here
  f(1);         // CHECK: :[[@LINE]]:3: error: 'f' is a function, so its value must be used, as in 'x := f(...)'
                // CHECK: :4:10: note: 'f' is declared here
  p;            // CHECK: :[[@LINE]]:3: error: a call needs parentheses: 'p()'
                // CHECK: :5:11: note:
  x := f;       // CHECK: :[[@LINE]]:8: error: 'f' is a function, not a variable; a call needs parentheses: 'f(...)'
                // CHECK: :4:10: note:
  x := f(1, 2); // CHECK: :[[@LINE]]:8: error: 'f' takes 1 argument, not 2
                // CHECK: :4:10: note:
  x := f(true); // CHECK: :[[@LINE]]:10: error: this argument must have type 'integer', not 'boolean'
                // CHECK: :4:13: note: the parameter 'n' is declared here
  x := a(1)     // CHECK: :[[@LINE]]:8: error: 'a' is a variable, not a routine; an index goes between '[' and ']'
end.            // CHECK: :3:18: note: 'a' is declared here
