{ Keeps running totals of accounts in a Fenwick tree, and finds their median. }
program
var n, operations, seed, i, total, sum : integer;
  tree, lowest : array of integer;

function random (limit : integer) : integer;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then seed := seed + 2147483647;
  random := seed mod limit
end;
procedure add (i, amount : integer);
begin while i <= n do begin tree[i] := tree[i] + amount; i := i + lowest[i] end end;
function upTo (i : integer) : integer;
begin while i > 0 do begin upTo := upTo + tree[i]; i := i - lowest[i] end end;
function between (a, b : integer) : integer;
begin if a > b then between := upTo(a) - upTo(b) else between := upTo(b) - upTo(a) end;
function median () : integer;
var stride, wanted : integer;
begin
  stride := 65536; wanted := total div 2;
  while stride > 0 do
  begin
    if median + stride <= n and tree[median + stride] <= wanted then
    begin median := median + stride; wanted := wanted - tree[median] end;
    stride := stride div 2
  end
end;
procedure operate (kind : integer);
var account : integer;
begin
  account := 1 + random(n);
  if kind < 5 then begin add(account, kind); total := total + kind end
  else if kind < 9 then sum := sum + between(account, 1 + random(n))
  else sum := sum * 3 + median()
end;
begin
  n := readln(); operations := readln(); seed := readln();
  tree := new array of integer [n + 1]; lowest := new array of integer [n + 1];
  for i := 1 to n do if i mod 2 = 1 then lowest[i] := 1 else lowest[i] := 2 * lowest[i div 2];
  for i := 1 to operations do operate(random(10));
  writeln(sum)
end.
