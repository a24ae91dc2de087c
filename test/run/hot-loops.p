// A loop that was vectorised, or lost its checks, still fails at the same iteration.
// RUN: %everywhere %s
program
var a, b : array of integer; round, i, last, shift, sum : integer;
begin
  readln(last, shift);
  a := new array of integer [40];
  b := a;
  if shift = 0 then b := new array of integer [40];
  for round := 1 to 2 do
  begin
    for i := 0 to last do a[i + shift] := b[i] + i;
    for i := 0 to 39 do sum := sum + a[i] / (round + i - last + 30);
    writeln(sum)
  end
end.
// INPUT: 29 0
// OUTPUT: 0
// OUTPUT: 0
// INPUT: 20 1
// OUTPUT: 49
// OUTPUT: 96
// INPUT: 39 0
// ERROR: :13: runtime error: division of 8 by zero
// INPUT: 38 2
// ERROR: :12: runtime error: index 40 is out of range for an array of length 40
