// RUN: not ppc -fsyntax-only %s %only-these
program
var i : integer; b : boolean;
begin
  for i := 1 to 3 do i := 2;      // CHECK: :[[@LINE]]:22: error: cannot assign 'i' inside the 'for' loop that it counts
                                  // CHECK: :[[@LINE-1]]:7: note: the loop starts here
  for i := 1 to 3 do readln(i);   // CHECK: :[[@LINE]]:29: error: cannot assign 'i'
                                  // CHECK: note:
  for i := 1 to 3 do
    for i := 1 to 3 do writeln;   // CHECK: :[[@LINE]]:9: error: cannot assign 'i'
                                  // CHECK: note:
  for b := 1 to 3 do writeln;     // CHECK: :[[@LINE]]:7: error: a 'for' loop counts with an integer, but 'b' has type 'boolean'
  for i := 1 to b do writeln;     // CHECK: :[[@LINE]]:17: error: a loop's bound must have type 'integer', not 'boolean'
  i := 0
end.
