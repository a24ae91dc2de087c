{ Selection sort. }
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

procedure sort ();
var i, j, least, swap : integer;
begin
  for i := 0 to n - 2 do
  begin
    least := i;
    for j := i + 1 to n - 1 do
      if a[j] < a[least] then least := j;
    swap := a[i]; a[i] := a[least]; a[least] := swap
  end
end;

begin
  n := readln();
  a := randomRow(n, 1000000);
  sort();
  for i := 0 to n - 1 do sum := (sum * 3 + a[i]) mod 1000003;
  writeln(sum)
end.
