{ Counts a knight's tours from a corner of a small board. }
program
var rows, columns, tours, k : integer;
  board : array of array of integer; dx, dy : array of integer;

function matrix (rows, columns : integer) : array of array of integer;
var r : integer;
begin
  matrix := new array of array of integer [rows];
  for r := 0 to rows - 1 do matrix[r] := new array of integer [columns]
end;
function isFree (x, y : integer) : boolean;
begin isFree := x >= 0 and x < columns and y >= 0 and y < rows and board[y][x] = 0 end;
procedure move (k, x, y : integer);
begin dx[k] := x; dy[k] := y; dx[k + 4] := -x; dy[k + 4] := -y end;
procedure visit (x, y, number : integer);
var k : integer;
begin
  board[y][x] := number;
  if number = rows * columns then tours := tours + 1
  else
    for k := 0 to 7 do if isFree(x + dx[k], y + dy[k]) then visit(x + dx[k], y + dy[k], number + 1);
  board[y][x] := 0
end;
begin
  rows := readln(); columns := readln(); board := matrix(rows, columns);
  dx := new array of integer [8]; dy := new array of integer [8];
  move(0, 1, 2); move(1, 2, 1); move(2, 2, -1); move(3, 1, -2);
  for k := 1 to 4 do visit(0, 0, 1);
  writeln(tours)
end.
