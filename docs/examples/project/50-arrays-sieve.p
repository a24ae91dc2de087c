{ An array of booleans. }
program
var struck : array of boolean; i, j, n : integer;
begin
  n := readln();
  struck := new array of boolean [n + 1];
  i := 2;
  while i <= n do
  begin
    if struck[i] then j := n + 1 else begin writeln(i); j := i + i end;
    while j <= n do
    begin
      struck[j] := true;
      j := j + i
    end;
    i := i + 1
  end
end.
