// A hot loop calls a function that reads a global which the loop itself never names.
// RUN: %everywhere %s
program
var limit, n, sum, i, turn : integer; a : array of integer;
function weight (x : integer) : integer;
begin if x > limit then weight := 1 else weight := 2 end;
begin
  readln(n, limit);
  a := new array of integer [2 * n];
  for turn := 1 to 2 do
    for i := 0 to n - 1 do
      if a[2 * i] mod 2 = 0 then sum := sum + weight(i);
  writeln(sum)
end.
// INPUT: 20 5
// OUTPUT: 52
