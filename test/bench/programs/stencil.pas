{$mode objfpc}
program bench;
type
  Row = array of integer;
  Grid = array of Row;
var
  n, seed, round : integer;
  image, other : Grid;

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

procedure blur (const a, b : Grid);
var i, j : integer;
begin
  for i := 1 to n - 2 do
    for j := 1 to n - 2 do
      b[i][j] := (a[i - 1][j - 1] + a[i - 1][j] + a[i - 1][j + 1] +
                  a[i][j - 1] + a[i][j] + a[i][j + 1] +
                  a[i + 1][j - 1] + a[i + 1][j] + a[i + 1][j + 1]) div 9
end;

begin
  read(n);
  image := randomGrid(65536);
  other := randomGrid(65536);
  for round := 1 to n do
  begin
    blur(image, other);
    blur(other, image)
  end;
  writeln(checksum(image))
end.
