{ A 3 by 3 blur, applied again and again. }
program
var
  n, seed, round : integer;
  image, other : array of array of integer;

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

procedure blur (a, b : array of array of integer);
var i, j : integer;
begin
  for i := 1 to n - 2 do
    for j := 1 to n - 2 do
      b[i][j] := (a[i - 1][j - 1] + a[i - 1][j] + a[i - 1][j + 1] +
                  a[i][j - 1] + a[i][j] + a[i][j + 1] +
                  a[i + 1][j - 1] + a[i + 1][j] + a[i + 1][j + 1]) div 9
end;

begin
  n := readln();
  image := randomGrid(65536);
  other := randomGrid(65536);
  for round := 1 to n do
  begin
    blur(image, other);
    blur(other, image)
  end;
  writeln(checksum(image))
end.
