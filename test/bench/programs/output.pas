{$mode objfpc}
program bench;
var n, i, seed : integer;

function nextRandom (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  nextRandom := seed mod limit
end;

begin
  read(n);
  for i := 1 to n do writeln(nextRandom(1000000) - 100000)
end.
