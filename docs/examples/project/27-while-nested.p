{ A loop in a loop. }
program
var i, j, n, sum : integer;
begin
  n := readln();
  while i < n do
  begin
    j := 0;
    while j < i do
    begin
      sum := sum + i * j;
      j := j + 1
    end;
    i := i + 1
  end;
  writeln(sum)
end.
