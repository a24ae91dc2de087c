{ A product with 0 must still read. }
program
begin
  writeln(0 * readln());
  writeln(readln())
end.
