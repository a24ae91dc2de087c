// RUN: ppc -fsyntax-only %s %only-these
// RUN: ppc -fsyntax-only -w %s 2>&1 | count 0
// RUN: not ppc -fsyntax-only -Werror %s 2> %t
// RUN: grep -F ".p:6:5: error: the variable 'idle'" %t
program
var idle, x : integer;                 // CHECK: :[[@LINE]]:5: warning: the variable 'idle' is never used
function f (ignored : integer) : integer; // CHECK: :[[@LINE]]:10: warning: the function 'f' never sets its result; add 'f := ...'
var local : integer;                   // CHECK: :[[@LINE]]:5: warning: the variable 'local' is never used
begin end;
procedure alone ();                    // CHECK: :[[@LINE]]:11: warning: the procedure 'alone' is never used
begin if x > 0 then alone() end;
function sink (n : integer) : integer; // CHECK: :[[@LINE]]:10: warning: 'sink' calls itself on every path, so it never returns
begin if n > 0 then sink := -sink(n - 1) else sink := f(sink(n)) + 1 end;
function stops (n : integer) : boolean;
begin stops := n = 0 or stops(n - 1) end;
function read () : integer;
begin readln(read) end;
begin
  x := f(read()) / 0;                  // CHECK: :[[@LINE]]:18: warning: division by zero; the program stops if it gets here
  x := x mod -(2 - 2);                 // CHECK: :[[@LINE]]:10: warning: division by zero
  if stops(1) then x := sink(x) / (x - x)
end.
