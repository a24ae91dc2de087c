{ not binds tighter than and, and and tighter than or. }
program
var a, b : integer;
begin
  a := readln();
  b := readln();
  if a > 2 or not (b > 2) and a > b then writeln(1) else writeln(0)
end.
