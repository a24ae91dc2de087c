{ Four arguments, in order. }
program
function f (a, b, c, d : integer) : integer;
begin
  f := ((a * 10 + b) * 10 + c) * 10 + d
end;
begin
  writeln(f(readln(), 2, readln(), 4))
end.
