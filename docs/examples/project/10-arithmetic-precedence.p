{ Precedence and association. }
program
begin
  writeln(2 + 3 * readln() - 8 / 4 / 2 - 1)
end.
