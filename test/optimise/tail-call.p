// So deep a recursion would overflow any stack.
// RUN: ppc -run %s | grep -x 3
// RUN: ppc -O1 -target x86 -run %s | grep -x 3
program
function make (n : integer) : array of integer;
begin if n = 0 then make := new array of integer [3] else make := make(n - 1) end;
begin writeln(length(make(200000000))) end.
