{$mode objfpc}
program bench;
type
  Row = array of integer;
  Grid = array of Row;
var
  n, i, slot, sum : integer;
  pool : Grid;

function successor (const old : Row; count : integer) : Row;
var fresh : Row; k : integer;
begin
  SetLength(fresh, count);
  fresh[0] := (old[0] + old[1]) mod 1000;
  for k := 1 to count - 1 do fresh[k] := fresh[k - 1] + k;
  successor := fresh
end;

begin
  read(n);
  SetLength(pool, 1000);
  for i := 0 to 999 do
    SetLength(pool[i], 2);
  for i := 0 to n - 1 do
  begin
    slot := i mod 1000;
    pool[slot] := successor(pool[slot], 2 + i mod 7)
  end;
  for i := 0 to 999 do sum := sum + pool[i][1];
  writeln(sum)
end.
