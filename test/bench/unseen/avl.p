{ Counts keys in a balanced search tree. }
program
var range, insertions, seed, nodes, top, i : integer;
  key, count, left, right, height : array of integer;

function random (limit : integer) : integer;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then seed := seed + 2147483647;
  random := seed mod limit
end;
function column () : array of integer;
begin column := new array of integer [range + 1] end;
function max (a, b : integer) : integer;
begin if a > b then max := a else max := b end;
function lean (t : integer) : integer;
begin lean := height[left[t]] - height[right[t]] end;
procedure measure (t : integer);
begin height[t] := 1 + max(height[left[t]], height[right[t]]) end;
function rotate (t : integer; up, down : array of integer) : integer;
begin rotate := up[t]; up[t] := down[rotate]; down[rotate] := t; measure(t); measure(rotate) end;
function balance (t : integer) : integer;
begin
  measure(t); balance := t;
  if lean(t) > 1 then
  begin
    if lean(left[t]) < 0 then left[t] := rotate(left[t], right, left);
    balance := rotate(t, left, right)
  end
  else if lean(t) < -1 then
  begin
    if lean(right[t]) > 0 then right[t] := rotate(right[t], left, right);
    balance := rotate(t, right, left)
  end
end;
function insert (t, k : integer) : integer;
begin
  if t = 0 then begin nodes := nodes + 1; t := nodes; key[t] := k end;
  if k < key[t] then left[t] := insert(left[t], k)
  else if k > key[t] then right[t] := insert(right[t], k)
  else count[t] := count[t] + 1;
  insert := balance(t)
end;
begin
  range := readln(); insertions := readln() div 2; seed := readln();
  key := column(); count := column(); left := column(); right := column(); height := column();
  for i := 1 to insertions do top := insert(top, random(range));
  writeln(nodes); writeln(height[top]); writeln(count[top])
end.
