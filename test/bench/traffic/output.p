{ Heavy output. }
program
var n, i, seed : integer;

function random (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  random := seed mod limit
end;

begin
  n := readln();
  for i := 1 to n do writeln(random(1000000) - 100000)
end.
