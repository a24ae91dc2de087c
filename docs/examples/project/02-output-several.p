{ write adds no line feed. }
program
begin
  write(1);
  write(2);
  writeln(3);
  writeln(0)
end.
