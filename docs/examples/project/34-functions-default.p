{ A result starts as 0, and can be read. }
program
function f (x : integer) : integer;
begin
  if x > 3 then f := x else f := f + 1;
  f := f * 2
end;
begin
  writeln(f(readln()))
end.
