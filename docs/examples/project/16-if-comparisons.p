{ All six comparisons. }
program
var a, b : integer;
begin
  a := readln();
  b := readln();
  if a = b then writeln(1) else writeln(0);
  if a <> b then writeln(1) else writeln(0);
  if a < b then writeln(1) else writeln(0);
  if a <= b then writeln(1) else writeln(0);
  if a > b then writeln(1) else writeln(0);
  if a >= b then writeln(1) else writeln(0)
end.
