{ An argument is missing. }
program
function sum (a, b : integer) : integer;
begin
  sum := a + b
end;
begin
  writeln(sum(1))
end.
