{ Pascal's triangle, as an array of arrays. }
program
var row : array of array of integer; i, j, n : integer;
begin
  n := readln();
  row := new array of array of integer [n + 1];
  while i <= n do
  begin
    row[i] := new array of integer [i + 2];
    row[i][0] := 1;
    j := 1;
    while j <= i do
    begin
      row[i][j] := row[i - 1][j - 1] + row[i - 1][j];
      j := j + 1
    end;
    i := i + 1
  end;
  writeln(row[n][n / 2])
end.
