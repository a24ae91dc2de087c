{ More arguments than registers. }
program
function f (a, b, c, d, e, g, h : integer) : integer;
begin
  f := a - 2 * b + 3 * c - 4 * d + 5 * e - 6 * g + 7 * h
end;
begin
  writeln(f(1, 2, 3, readln(), 5, readln(), 7))
end.
