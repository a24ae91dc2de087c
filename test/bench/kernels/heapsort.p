{ Heapsort. }
program
var
  n, seed, i, sum : integer;
  a : array of integer;

function random (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  random := seed mod limit
end;

function randomRow (count, limit : integer) : array of integer;
var values : array of integer; i : integer;
begin
  values := new array of integer [count];
  for i := 0 to count - 1 do values[i] := random(limit);
  randomRow := values
end;

procedure sift (parent, size : integer);
var child, value : integer; sinks : boolean;
begin
  value := a[parent];
  sinks := true;
  while sinks and (2 * parent + 1 < size) do
  begin
    child := 2 * parent + 1;
    if (child + 1 < size) and (a[child + 1] > a[child]) then child := child + 1;
    if a[child] > value then
    begin
      a[parent] := a[child];
      parent := child
    end
    else
      sinks := false
  end;
  a[parent] := value
end;

procedure sort ();
var i, swap : integer;
begin
  for i := n div 2 downto 0 do sift(i, n);
  for i := n - 1 downto 1 do
  begin
    swap := a[0]; a[0] := a[i]; a[i] := swap;
    sift(0, i)
  end
end;

begin
  n := readln();
  a := randomRow(n, 1000000);
  sort();
  for i := 0 to n - 1 do sum := (sum * 3 + a[i]) mod 1000003;
  writeln(sum)
end.
