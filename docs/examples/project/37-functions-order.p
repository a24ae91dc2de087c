{ The global is read before the call changes it. }
program
var x : integer;
function bump () : integer;
begin
  x := x + 1;
  bump := x
end;
begin
  x := readln();
  writeln(x + bump() * 100 + x)
end.
