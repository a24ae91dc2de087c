{ The product of two matrices, as it is defined. }
program
var
  n, seed : integer;
  a, b, c : array of array of integer;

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
  n := readln();
  a := randomGrid(100);
  b := randomGrid(100);
  c := randomGrid(1);
  multiply();
  writeln(checksum(c))
end.
