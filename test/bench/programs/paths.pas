{$mode objfpc}
program bench;
type
  Row = array of integer;
  Grid = array of Row;
var
  n, seed : integer;
  distance : Grid;

function nextRandom (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  nextRandom := seed mod limit
end;

function randomGrid (limit : integer) : Grid;
var cells : Grid; i, j : integer;
begin
  SetLength(cells, n);
  for i := 0 to n - 1 do
  begin
    SetLength(cells[i], n);
    for j := 0 to n - 1 do cells[i][j] := nextRandom(limit)
  end;
  randomGrid := cells
end;

function checksum (const cells : Grid) : integer;
var i, j, sum : integer;
begin
  sum := 0;
  for i := 0 to n - 1 do
    for j := 0 to n - 1 do sum := (sum * 3 + cells[i][j]) mod 1000003;
  checksum := sum
end;

procedure shorten (const d : Grid);
var i, j, k : integer;
begin
  for k := 0 to n - 1 do
    for i := 0 to n - 1 do
      for j := 0 to n - 1 do
        if d[i][k] + d[k][j] < d[i][j] then d[i][j] := d[i][k] + d[k][j]
end;

begin
  read(n);
  distance := randomGrid(100000);
  shorten(distance);
  writeln(checksum(distance))
end.
