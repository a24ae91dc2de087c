{ Peels clouds of points into nested convex hulls by gift wrapping, and measures each layer. }
program
var clouds, points, seed, remaining, corners, layers, fence, sum : integer;
    px, py, hull : array of integer;
    onHull : array of boolean;

function roll (limit : integer) : integer;
begin
  seed := seed * 4096 + 150889 - (seed * 4096 + 150889) / 214021 * 214021;
  roll := seed * limit / 214021
end;

{ Positive when a, b, c make a left turn. }
function cross (a, b, c : integer) : integer;
begin
  cross := (px[b] - px[a]) * (py[c] - py[a]) - (py[b] - py[a]) * (px[c] - px[a])
end;

function squaredDistance (a, b : integer) : integer;
var dx, dy : integer;
begin
  dx := px[a] - px[b]; dy := py[a] - py[b];
  squaredDistance := dx * dx + dy * dy
end;

function root (n : integer) : integer;
var x, y : integer;
begin
  x := n; y := (n + 1) / 2;
  while y < x do begin x := y; y := (x + n / x) / 2 end;
  root := x
end;

function leftmost () : integer;
var i, found : integer;
begin
  found := 0; i := 1;
  while i < remaining do
  begin
    if px[i] < px[found] or (px[i] = px[found] and py[i] < py[found]) then found := i;
    i := i + 1
  end;
  leftmost := found
end;

function nextCorner (from : integer) : integer;
var i, found, turn : integer;
begin
  found := from; i := 0;
  while i < remaining do
  begin
    turn := cross(from, found, i);
    if turn < 0 then found := i
    else if turn = 0 and squaredDistance(from, i) > squaredDistance(from, found) then found := i;
    i := i + 1
  end;
  nextCorner := found
end;

procedure wrap ();
var p, q, area : integer;
begin
  corners := 0; area := 0; p := leftmost();
  while not onHull[p] do
  begin
    onHull[p] := true; hull[corners] := p; corners := corners + 1;
    q := nextCorner(p);
    area := area + cross(hull[0], p, q);
    fence := fence + root(squaredDistance(p, q));
    p := q
  end;
  sum := sum * 31 + area
end;

procedure removeHull ();
var i, kept : integer;
begin
  i := 0; kept := 0;
  while i < remaining do
  begin
    if onHull[i] then onHull[i] := false
    else begin px[kept] := px[i]; py[kept] := py[i]; kept := kept + 1 end;
    i := i + 1
  end;
  remaining := kept
end;

begin
  clouds := readln(); points := readln(); seed := readln();
  px := new array of integer [points]; py := new array of integer [points];
  hull := new array of integer [points]; onHull := new array of boolean [points];
  while clouds > 0 do
  begin
    remaining := 0;
    while remaining < points do
    begin
      px[remaining] := roll(10000); py[remaining] := roll(10000);
      remaining := remaining + 1
    end;
    while remaining >= 3 do begin wrap(); removeHull(); layers := layers + 1 end;
    clouds := clouds - 1
  end;
  writeln(layers); writeln(fence); writeln(sum)
end.
