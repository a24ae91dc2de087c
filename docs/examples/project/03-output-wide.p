{ These constants do not fit in 16 bits. }
program
begin
  writeln(32767);
  writeln(32768);
  writeln(65536);
  writeln(2147483647)
end.
