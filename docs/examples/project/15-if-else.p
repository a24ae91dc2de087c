{ The larger of two. }
program
var a, b : integer;
begin
  a := readln();
  b := readln();
  if a > b then writeln(a) else writeln(b)
end.
