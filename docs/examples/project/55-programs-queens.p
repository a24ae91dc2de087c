{ Counts the ways to place n queens. }
program
var column : array of integer; n : integer;
function safe (row, place : integer) : boolean;
var i : integer;
begin
  safe := true;
  while safe and i < row do
  begin
    if column[i] = place or column[i] - place = row - i or place - column[i] = row - i then
      safe := false
    else
      safe := true;
    i := i + 1
  end
end;
function count (row : integer) : integer;
var place : integer;
begin
  if row = n then count := 1 else count := 0;
  while row < n and place < n do
  begin
    column[row] := place;
    if safe(row, place) then count := count + count(row + 1) else column[row] := 0;
    place := place + 1
  end
end;
begin
  n := readln();
  column := new array of integer [n];
  writeln(count(0))
end.
