{ The shortest program that prints something. }
program
begin
  writeln(6 * 7)
end.
