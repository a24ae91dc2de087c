{ A quotient is rounded towards 0, so it is no shift. }
program
begin
  writeln(readln() / 4);
  writeln(100 / readln())
end.
