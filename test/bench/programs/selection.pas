{$mode objfpc}
program bench;
type
  Row = array of integer;
var
  n, seed, i, sum : integer;
  a : Row;

function nextRandom (limit : integer) : integer;
begin
  seed := (seed * 1103 + 12345) mod 1000003;
  nextRandom := seed mod limit
end;

function randomRow (count, limit : integer) : Row;
var values : Row; i : integer;
begin
  SetLength(values, count);
  for i := 0 to count - 1 do values[i] := nextRandom(limit);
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
  read(n);
  a := randomRow(n, 1000000);
  sort();
  for i := 0 to n - 1 do sum := (sum * 3 + a[i]) mod 1000003;
  writeln(sum)
end.
