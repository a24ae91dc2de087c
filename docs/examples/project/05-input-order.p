{ The left operand is evaluated first. }
program
begin
  writeln(readln() - readln())
end.
