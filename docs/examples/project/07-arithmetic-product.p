{ Products, by a power of 2 and by another number. }
program
begin
  writeln(readln() * 8);
  writeln(7 * readln())
end.
