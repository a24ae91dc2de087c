{ A negated test. }
program
var a : integer;
begin
  a := readln();
  if not (a < 10) then writeln(1) else writeln(0)
end.
