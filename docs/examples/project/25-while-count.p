{ The body may never run. }
program
var i, n : integer;
begin
  n := readln();
  while i < n do
  begin
    writeln(i);
    i := i + 1
  end
end.
