{ Drops grains of sand on a table, topples the piles, and counts the avalanches by size. }
program
var side, grains, seed, waiting, lost, biggest, sum : integer;
    height : array of array of integer;
    todoRow, todoColumn, histogram : array of integer;

function chance (limit : integer) : integer;
var x : integer;
begin
  x := seed * 3877 + 29573;
  seed := x - x / 139968 * 139968;
  chance := seed * limit / 139968
end;

procedure remember (r, c : integer);
begin
  todoRow[waiting] := r; todoColumn[waiting] := c; waiting := waiting + 1
end;

procedure addGrain (r, c : integer);
begin
  if r < 0 or r >= side or c < 0 or c >= side then lost := lost + 1
  else
  begin
    height[r][c] := height[r][c] + 1;
    if height[r][c] = 4 then remember(r, c)
  end
end;

{ Topples piles until all are stable, and returns how many fell. }
function settle () : integer;
var r, c, fallen : integer;
begin
  fallen := 0;
  while waiting > 0 do
  begin
    waiting := waiting - 1;
    r := todoRow[waiting]; c := todoColumn[waiting];
    while height[r][c] >= 4 do
    begin
      height[r][c] := height[r][c] - 4;
      addGrain(r - 1, c); addGrain(r + 1, c); addGrain(r, c - 1); addGrain(r, c + 1);
      fallen := fallen + 1
    end
  end;
  settle := fallen
end;

procedure tally (size : integer);
var bucket : integer;
begin
  if size > biggest then biggest := size;
  bucket := 0;
  while size > 0 do begin size := size / 2; bucket := bucket + 1 end;
  histogram[bucket] := histogram[bucket] + 1
end;

procedure pour ();
var r, c : integer;
begin
  while grains > 0 do
  begin
    r := chance(side); c := chance(side);
    addGrain(r, c);
    tally(settle());
    grains := grains - 1
  end
end;

procedure addToSum (numbers : array of integer; count : integer);
var i : integer;
begin
  i := 0;
  while i < count do begin sum := sum * 31 + numbers[i]; i := i + 1 end
end;

procedure makeTable ();
var r : integer;
begin
  height := new array of array of integer [side];
  r := 0;
  while r < side do begin height[r] := new array of integer [side]; r := r + 1 end;
  todoRow := new array of integer [side * side];
  todoColumn := new array of integer [side * side];
  histogram := new array of integer [32]
end;

procedure report ();
var r : integer;
begin
  writeln(lost); writeln(biggest);
  addToSum(histogram, 32);
  writeln(sum);
  r := 0;
  while r < side do begin addToSum(height[r], side); r := r + 1 end;
  writeln(sum)
end;

begin
  side := readln(); grains := readln(); seed := readln();
  makeTable();
  pour();
  report()
end.
