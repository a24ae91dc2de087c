{ One global variable. }
program
var x : integer;
begin
  x := readln();
  writeln(x * x)
end.
