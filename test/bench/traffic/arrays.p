{ Many small arrays, of which few stay alive. }
program
var
  n, i, slot, sum : integer;
  pool : array of array of integer;

function successor (old : array of integer; count : integer) : array of integer;
var fresh : array of integer; k : integer;
begin
  fresh := new array of integer [count];
  fresh[0] := (old[0] + old[1]) mod 1000;
  for k := 1 to count - 1 do fresh[k] := fresh[k - 1] + k;
  successor := fresh
end;

begin
  n := readln();
  pool := new array of array of integer [1000];
  for i := 0 to 999 do
    pool[i] := new array of integer [2];
  for i := 0 to n - 1 do
  begin
    slot := i mod 1000;
    pool[slot] := successor(pool[slot], 2 + i mod 7)
  end;
  for i := 0 to 999 do sum := sum + pool[i][1];
  writeln(sum)
end.
