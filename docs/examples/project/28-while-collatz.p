{ A test inside a loop. }
program
var n, steps : integer;
begin
  n := readln();
  while n > 1 do
  begin
    if n / 2 * 2 = n then n := n / 2 else n := 3 * n + 1;
    steps := steps + 1
  end;
  writeln(steps)
end.
