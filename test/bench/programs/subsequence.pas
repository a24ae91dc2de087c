{$mode objfpc}
program bench;
type
  Row = array of integer;
var
  n, seed : integer;
  first, second : Row;

function nextRandom (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  nextRandom := seed mod limit
end;

function randomRow (count, limit : integer) : Row;
var values : Row; i : integer;
begin
  SetLength(values, count);
  for i := 0 to count - 1 do values[i] := nextRandom(limit);
  randomRow := values
end;

function longest (const a, b : Row) : integer;
var previous, current, swap : Row; i, j : integer;
begin
  SetLength(previous, n + 1);
  SetLength(current, n + 1);
  for i := 1 to n do
  begin
    for j := 1 to n do
      if a[i - 1] = b[j - 1] then
        current[j] := previous[j - 1] + 1
      else if previous[j] > current[j - 1] then
        current[j] := previous[j]
      else
        current[j] := current[j - 1];
    swap := previous; previous := current; current := swap
  end;
  longest := previous[n]
end;

begin
  read(n);
  first := randomRow(n, 4);
  second := randomRow(n, 4);
  writeln(longest(first, second))
end.
