{ Merge sort. }
program
var
  n, seed, i, sum : integer;
  a, spare : array of integer;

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

procedure merge (low, middle, high : integer);
var i, j, k : integer;
begin
  i := low; j := middle; k := low;
  while (i < middle) and (j < high) do
  begin
    if a[i] <= a[j] then
    begin spare[k] := a[i]; i := i + 1 end
    else
    begin spare[k] := a[j]; j := j + 1 end;
    k := k + 1
  end;
  while i < middle do
  begin spare[k] := a[i]; i := i + 1; k := k + 1 end;
  for i := low to k - 1 do a[i] := spare[i]
end;

procedure sort (low, high : integer);
var middle : integer;
begin
  if high - low > 1 then
  begin
    middle := (low + high) div 2;
    sort(low, middle);
    sort(middle, high);
    merge(low, middle, high)
  end
end;

begin
  n := readln();
  a := randomRow(n, 1000000);
  spare := new array of integer [n];
  sort(0, n);
  for i := 0 to n - 1 do sum := (sum * 3 + a[i]) mod 1000003;
  writeln(sum)
end.
