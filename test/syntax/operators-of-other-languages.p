// RUN: not ppc -fsyntax-only %s %only-these
program
var x : integer; b : boolean;
begin
  x = 1;           // CHECK: :[[@LINE]]:5: error: write ':=' to assign; '=' compares
  if x := 1 then   // CHECK: :[[@LINE]]:8: error: write '=' to compare; ':=' assigns
    b := x == 1;   // CHECK: :[[@LINE]]:12: error: write '=' to compare, not '=='
  b := x != 1;     // CHECK: :[[@LINE]]:10: error: write '<>' for "differs from", not '!='
  b := x =< 1;     // CHECK: :[[@LINE]]:10: error: write '<=', not '=<'
  b := x => 1;     // CHECK: :[[@LINE]]:10: error: write '>=', not '=>'
  b := b && b;     // CHECK: :[[@LINE]]:10: error: write 'and', not '&&'
  b := b || b;     // CHECK: :[[@LINE]]:10: error: write 'or', not '||'
  b := !b;         // CHECK: :[[@LINE]]:8: error: write 'not', not '!'
  x := x % 2;      // CHECK: :[[@LINE]]:10: error: write 'mod' for a remainder, not '%'
  x : = 2;         // CHECK: :[[@LINE]]:5: error: write ':=' with no space inside
  x += 1;          // CHECK: :[[@LINE]]:5: error: an assignment is written in full
  b := 1 < x < 3   // CHECK: :[[@LINE]]:14: error: comparisons do not chain; write 'a < b and b < c'
end.
