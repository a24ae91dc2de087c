{ Comparisons with 0, and with a wide constant. }
program
var a : integer;
begin
  a := readln();
  if a < 0 then writeln(1) else writeln(2);
  if 0 < a then writeln(3) else writeln(4);
  if a <= 50000 then writeln(5) else writeln(6)
end.
