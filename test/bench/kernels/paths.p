{ Shortest paths between all pairs, by Floyd and Warshall's method. }
program
var
  n, seed : integer;
  distance : array of array of integer;

function random (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  random := seed mod limit
end;

function randomGrid (limit : integer) : array of array of integer;
var cells : array of array of integer; i, j : integer;
begin
  cells := new array of array of integer [n];
  for i := 0 to n - 1 do
  begin
    cells[i] := new array of integer [n];
    for j := 0 to n - 1 do cells[i][j] := random(limit)
  end;
  randomGrid := cells
end;

function checksum (cells : array of array of integer) : integer;
var i, j, sum : integer;
begin
  sum := 0;
  for i := 0 to n - 1 do
    for j := 0 to n - 1 do sum := (sum * 3 + cells[i][j]) mod 1000003;
  checksum := sum
end;

procedure shorten (d : array of array of integer);
var i, j, k : integer;
begin
  for k := 0 to n - 1 do
    for i := 0 to n - 1 do
      for j := 0 to n - 1 do
        if d[i][k] + d[k][j] < d[i][j] then d[i][j] := d[i][k] + d[k][j]
end;

begin
  n := readln();
  distance := randomGrid(100000);
  shorten(distance);
  writeln(checksum(distance))
end.
