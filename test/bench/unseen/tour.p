{ Shortens a travelling salesman's tours by 2-opt. }
program
var n, starts, seed, i, j, best : integer;
  x, y, order : array of integer; gap : array of array of integer;

function random (limit : integer) : integer;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then seed := seed + 2147483647;
  random := seed mod limit
end;
function matrix (rows, columns : integer) : array of array of integer;
var r : integer;
begin
  matrix := new array of array of integer [rows];
  for r := 0 to rows - 1 do matrix[r] := new array of integer [columns]
end;
function min (a, b : integer) : integer;
begin if a < b then min := a else min := b end;
function abs (v : integer) : integer;
begin if v < 0 then abs := -v else abs := v end;
function leg (i, j : integer) : integer;
begin leg := gap[order[i]][order[j mod n]] end;
procedure swap (i, j : integer);
var city : integer;
begin city := order[i]; order[i] := order[j]; order[j] := city end;
procedure reverse (i, j : integer);
begin while i < j do begin swap(i, j); i := i + 1; j := j - 1 end end;
function improves () : boolean;
var i, j : integer;
begin
  for i := 0 to n - 3 do
    for j := i + 2 to n - 1 do
      if leg(i, j) + leg(i + 1, j + 1) < leg(i, i + 1) + leg(j, j + 1) then
      begin reverse(i + 1, j); improves := true end
end;
function shortest () : integer;
var i : integer;
begin
  for i := n - 1 downto 1 do swap(i, random(i + 1));
  while improves() do i := 0;
  for i := 0 to n - 1 do shortest := shortest + leg(i, i + 1)
end;
begin
  n := readln(); starts := readln(); seed := readln(); best := 2147483647;
  x := new array of integer [n]; y := new array of integer [n]; order := new array of integer [n];
  gap := matrix(n, n);
  for i := 0 to n - 1 do begin x[i] := random(1000); y[i] := random(1000); order[i] := i end;
  for i := 0 to n - 1 do for j := 0 to n - 1 do gap[i][j] := abs(x[i] - x[j]) + abs(y[i] - y[j]);
  for i := 1 to 2 * starts do best := min(best, shortest());
  writeln(best)
end.
