{ The sign of a number. }
program
var a : integer;
begin
  a := readln();
  if a < 0 then
    writeln(-1)
  else if a = 0 then
    writeln(0)
  else
    writeln(1)
end.
