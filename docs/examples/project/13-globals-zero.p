{ A variable starts as 0. }
program
var x, y : integer;
begin
  y := x + 1;
  writeln(x);
  writeln(y)
end.
