{ Lets heat spread through a plate whose edges are insulated. }
program
var width, height, ticks, x, y, sum : integer;
  plate, next : array of array of integer;

function matrix (rows, columns : integer) : array of array of integer;
var r : integer;
begin
  matrix := new array of array of integer [rows];
  for r := 0 to rows - 1 do matrix[r] := new array of integer [columns]
end;
function clamp (v, low, high : integer) : integer;
begin if v < low then clamp := low else if v > high then clamp := high else clamp := v end;
function get (x, y : integer) : integer;
begin get := plate[clamp(y, 0, height - 1)][clamp(x, 0, width - 1)] end;
procedure copy (from, into : array of array of integer);
var x, y : integer;
begin for y := 0 to height - 1 do for x := 0 to width - 1 do into[y][x] := from[y][x] end;
procedure spread ();
var x, y : integer;
begin
  for y := 0 to height - 1 do
    for x := 0 to width - 1 do
      next[y][x] := (4 * get(x, y) + get(x - 1, y) + get(x + 1, y) + get(x, y - 1) + get(x, y + 1)) div 8;
  copy(next, plate)
end;
begin
  width := readln(); height := readln(); ticks := readln();
  plate := matrix(height, width); next := matrix(height, width);
  for x := 1 to ticks do begin plate[height div 2][x mod width] := 10000000; spread() end;
  for y := 0 to height - 1 do for x := 0 to width - 1 do sum := sum * 31 + get(x, y);
  writeln(sum)
end.
