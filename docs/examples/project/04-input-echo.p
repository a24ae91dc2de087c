{ Writes what it reads. }
program
begin
  writeln(readln())
end.
