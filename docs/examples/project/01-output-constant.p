{ Writes a constant. }
program
begin
  writeln(42)
end.
