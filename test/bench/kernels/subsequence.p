{ Dynamic programming upward: the longest common subsequence. }
program
var
  n, seed : integer;
  first, second : array of integer;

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

function longest (a, b : array of integer) : integer;
var previous, current, swap : array of integer; i, j : integer;
begin
  previous := new array of integer [n + 1];
  current := new array of integer [n + 1];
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
  n := readln();
  first := randomRow(n, 4);
  second := randomRow(n, 4);
  writeln(longest(first, second))
end.
