// Arrays held only by an operand, an argument or another array, in all three size classes.
// RUN: %everywhere %s --flags=-fcollect-always
program
function filled (n, value : integer) : array of integer;
var i : integer;
begin filled := new array of integer [n]; for i := 0 to n - 1 do filled[i] := value end;
function last (a, b : array of integer) : integer;
begin last := a[length(a) - 1] * filled(3, 1)[2] + b[0] end;
function pair (n : integer) : array of array of integer;
begin
  pair := new array of array of integer [2];
  pair[0] := filled(n, 4);
  pair[1] := filled(n, 5)
end;
begin
  writeln(last(filled(1, 10), filled(200, 2)), ' ', last(pair(20000)[1], pair(9)[0]));
  writeln(filled(300, 7)[filled(2, 299)[1]])
end.
// OUTPUT: 12 9
// OUTPUT: 7
