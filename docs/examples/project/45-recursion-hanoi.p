{ Four arguments survive two calls. }
program
procedure move (n, source, spare, goal : integer);
begin
  if n > 0 then
  begin
    move(n - 1, source, goal, spare);
    writeln(source * 10 + goal);
    move(n - 1, spare, source, goal)
  end
  else
    n := 0
end;
begin
  move(4, 1, 2, 3)
end.
