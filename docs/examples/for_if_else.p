{ Adds up the even numbers from 1 to n, and the squares of the odd ones. }
program
var n, i, sum : integer;
begin
  readln(n);
  for i := 1 to n do
    if i mod 2 = 0 then
      sum := sum + i
    else
      sum := sum + i * i;
  writeln(sum)
end.
