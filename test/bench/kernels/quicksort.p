{ Quicksort, with Hoare's partition. }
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

procedure sort (low, high : integer);
var i, j, pivot, swap : integer;
begin
  i := low;
  j := high;
  pivot := a[(low + high) div 2];
  while i <= j do
  begin
    while a[i] < pivot do i := i + 1;
    while a[j] > pivot do j := j - 1;
    if i <= j then
    begin
      swap := a[i]; a[i] := a[j]; a[j] := swap;
      i := i + 1;
      j := j - 1
    end
  end;
  if low < j then sort(low, j);
  if i < high then sort(i, high)
end;

begin
  n := readln();
  a := randomRow(n, 1000000);
  sort(0, n - 1);
  for i := 0 to n - 1 do sum := (sum * 3 + a[i]) mod 1000003;
  writeln(sum)
end.
