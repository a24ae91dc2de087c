{ Sums with small and wide constants. }
program
begin
  writeln(readln() + 1);
  writeln(40000 + readln() - 3)
end.
