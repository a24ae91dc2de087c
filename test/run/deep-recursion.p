// RUN: %everywhere %s --without spim mars
program
var calls : integer;
function depth (n : integer) : integer;
begin
  if n > 0 then depth := depth(n - 1) + 1;
  calls := calls + depth mod 2
end;
begin
  writeln(depth(readln()), ' ', calls)
end.
// INPUT: 1000000
// OUTPUT: 1000000 500000
