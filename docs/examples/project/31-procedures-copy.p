{ A formal is a copy of its argument. }
program
var x : integer;
procedure spoil (n : integer);
begin
  n := n + 1;
  writeln(n)
end;
begin
  x := readln();
  spoil(x);
  writeln(x)
end.
