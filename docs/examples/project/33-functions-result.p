{ A function of one argument. }
program
function square (x : integer) : integer;
begin
  square := x * x
end;
begin
  writeln(square(readln()))
end.
