{ Dynamic programming downward: the 0-1 knapsack. }
program
var
  n, seed : integer;
  weights, prices : array of integer;

function random (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  random := seed mod limit
end;

function randomRow (count, limit : integer) : array of integer;
var values : array of integer; i : integer;
begin
  values := new array of integer [count];
  for i := 0 to count - 1 do values[i] := random(limit);
  randomRow := values
end;

function bestValue (capacity : integer) : integer;
var best : array of integer; i, w : integer;
begin
  best := new array of integer [capacity + 1];
  for i := 0 to n - 1 do
    for w := capacity downto weights[i] do
      if best[w - weights[i]] + prices[i] > best[w] then
        best[w] := best[w - weights[i]] + prices[i];
  bestValue := best[capacity]
end;

begin
  n := readln();
  weights := randomRow(n, 500);
  prices := randomRow(n, 1000);
  writeln(bestValue(20 * n))
end.
