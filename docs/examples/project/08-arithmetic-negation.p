{ The minus sign before an operand. }
program
begin
  writeln(-readln());
  writeln(5 - (-3))
end.
