{ Conway's game of life, on a torus. }
program
var width, height, generations, seed, x, y, alive : integer;
  world, next, swap : array of array of integer;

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
function get (x, y : integer) : integer;
begin get := world[(y + height) mod height][(x + width) mod width] end;
function neighbours (x, y : integer) : integer;
var dx, dy : integer;
begin
  neighbours := -get(x, y);
  for dy := -1 to 1 do for dx := -1 to 1 do neighbours := neighbours + get(x + dx, y + dy)
end;
procedure evolve ();
var x, y, n : integer;
begin
  for y := 0 to height - 1 do
    for x := 0 to width - 1 do
    begin
      n := neighbours(x, y);
      if n = 3 or (n = 2 and world[y][x] = 1) then next[y][x] := 1 else next[y][x] := 0
    end;
  swap := world; world := next; next := swap
end;
begin
  width := readln(); height := readln(); generations := readln(); seed := readln();
  world := matrix(height, width); next := matrix(height, width);
  for y := 0 to height - 1 do for x := 0 to width - 1 do world[y][x] := random(2);
  for x := 1 to generations div 2 do evolve();
  for y := 0 to height - 1 do for x := 0 to width - 1 do alive := alive + world[y][x];
  writeln(alive)
end.
