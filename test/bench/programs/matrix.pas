{$mode objfpc}
program bench;
type
  Row = array of integer;
  Grid = array of Row;
var
  n, seed : integer;
  a, b, c : Grid;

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

procedure multiply ();
var i, j, k, sum : integer;
begin
  for i := 0 to n - 1 do
    for j := 0 to n - 1 do
    begin
      sum := 0;
      for k := 0 to n - 1 do sum := sum + a[i][k] * b[k][j];
      c[i][j] := sum
    end
end;

begin
  read(n);
  a := randomGrid(100);
  b := randomGrid(100);
  c := randomGrid(1);
  multiply();
  writeln(checksum(c))
end.
