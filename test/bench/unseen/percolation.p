{ Opens random sites of a grid until it percolates, by union-find. }
program
var side, trials, seed, trial, total : integer;
  parent, size : array of integer; open : array of boolean;

function random (limit : integer) : integer;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then seed := seed + 2147483647;
  random := seed mod limit
end;
function cell (x, y : integer) : integer;
begin cell := y * side + x + 2 end;
function root (p : integer) : integer;
begin
  while parent[p] <> p do begin parent[p] := parent[parent[p]]; p := parent[p] end;
  root := p
end;
procedure join (p, q : integer);
begin
  p := root(p); q := root(q);
  if p <> q then
    if size[p] < size[q] then begin parent[p] := q; size[q] := size[q] + size[p] end
    else begin parent[q] := p; size[p] := size[p] + size[q] end
end;
procedure link (p, x, y : integer);
begin
  if y < 0 then join(p, 0) else if y = side then join(p, 1)
  else if x >= 0 and x < side and open[cell(x, y)] then join(p, cell(x, y))
end;
procedure percolate ();
var i, x, y, p : integer;
begin
  for i := 0 to side * side + 1 do begin parent[i] := i; size[i] := 1; open[i] := false end;
  while root(0) <> root(1) do
  begin
    x := random(side); y := random(side); p := cell(x, y);
    if not open[p] then
    begin
      open[p] := true; total := total + 1;
      link(p, x - 1, y); link(p, x + 1, y); link(p, x, y - 1); link(p, x, y + 1)
    end
  end
end;
begin
  side := readln(); trials := readln(); seed := readln();
  parent := new array of integer [side * side + 2]; size := new array of integer [side * side + 2];
  open := new array of boolean [side * side + 2];
  for trial := 1 to trials div 3 do percolate();
  writeln(total)
end.
