{$mode objfpc}
program bench;
type
  Row = array of integer;
var
  n, seed : integer;
  weights, prices : Row;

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

function bestValue (capacity : integer) : integer;
var best : Row; i, w : integer;
begin
  SetLength(best, capacity + 1);
  for i := 0 to n - 1 do
    for w := capacity downto weights[i] do
      if best[w - weights[i]] + prices[i] > best[w] then
        best[w] := best[w - weights[i]] + prices[i];
  bestValue := best[capacity]
end;

begin
  read(n);
  weights := randomRow(n, 500);
  prices := randomRow(n, 1000);
  writeln(bestValue(20 * n))
end.
