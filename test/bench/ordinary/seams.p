{ Narrows a picture of random discs by seam carving, one path of least energy at a time. }
program
var width, height, cuts, seed, removed, route, sum, cut, row, column : integer;
    picture, cost : array of array of integer;
    seam : array of integer;

function noise (limit : integer) : integer;
begin
  seed := (seed * 3613 + 45289) mod 214326;
  noise := seed * limit div 214326
end;

function difference (a, b : integer) : integer;
begin
  if a > b then difference := a - b else difference := b - a
end;

procedure paintDisc ();
var cx, cy, radius, shade, x, y : integer;
begin
  cx := noise(width); cy := noise(height);
  radius := 5 + noise(height div 6); shade := noise(256);
  for y := cy - radius to cy + radius do
    for x := cx - radius to cx + radius do
      if (x >= 0) and (x < width) and (y >= 0) and (y < height) then
        if (x - cx) * (x - cx) + (y - cy) * (y - cy) <= radius * radius then
          picture[y][x] := (picture[y][x] + 3 * shade) div 4
end;

procedure paint ();
var x, y, disc : integer;
begin
  for y := 0 to height - 1 do
    for x := 0 to width - 1 do picture[y][x] := (x + 2 * y) div 4 mod 200 + noise(40);
  for disc := 1 to 50 do paintDisc()
end;

{ The picture wraps round at its edges. }
function energy (x, y : integer) : integer;
var across, down : integer;
begin
  across := difference(picture[y][(x + 1) mod width], picture[y][(x + width - 1) mod width]);
  down := difference(picture[(y + 1) mod height][x], picture[(y + height - 1) mod height][x]);
  energy := across + down
end;

function cheapestNear (x, y : integer) : integer;
var best : integer;
begin
  best := x;
  if (x > 0) and (cost[y][x - 1] < cost[y][best]) then best := x - 1;
  if (x < width - 1) and (cost[y][x + 1] < cost[y][best]) then best := x + 1;
  cheapestNear := best
end;

procedure findSeam ();
var x, y, last : integer;
begin
  for x := 0 to width - 1 do cost[0][x] := energy(x, 0);
  for y := 1 to height - 1 do
    for x := 0 to width - 1 do
      cost[y][x] := energy(x, y) + cost[y - 1][cheapestNear(x, y - 1)];
  last := height - 1; seam[last] := 0;
  for x := 1 to width - 1 do
    if cost[last][x] < cost[last][seam[last]] then seam[last] := x;
  removed := removed + cost[last][seam[last]];
  for y := last - 1 downto 0 do seam[y] := cheapestNear(seam[y + 1], y)
end;

procedure removeSeam ();
var x, y : integer;
begin
  for y := 0 to height - 1 do
  begin
    for x := seam[y] to width - 2 do picture[y][x] := picture[y][x + 1];
    route := route * 31 + seam[y]
  end;
  width := width - 1
end;

begin
  width := readln(); height := readln(); cuts := readln(); seed := readln();
  picture := new array of array of integer [height];
  cost := new array of array of integer [height];
  seam := new array of integer [height];
  for row := 0 to height - 1 do
  begin
    picture[row] := new array of integer [width]; cost[row] := new array of integer [width]
  end;
  paint();
  for cut := 1 to cuts do begin findSeam(); removeSeam() end;
  for row := 0 to height - 1 do
    for column := 0 to width - 1 do sum := sum * 31 + picture[row][column];
  writeln(removed); writeln(route); writeln(sum)
end.
