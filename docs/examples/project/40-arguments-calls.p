{ Calls among the arguments of a call. }
program
function f (a, b, c, d, e : integer) : integer;
begin
  f := a + 2 * b + 3 * c + 4 * d + 5 * e
end;
begin
  writeln(f(1, f(1, 2, 3, 4, readln()), 3, 4, f(5, 4, 3, 2, 1)))
end.
