{ Backtracking: the ways to place n queens. }
program
var
  n : integer;
  column, rising, falling : array of boolean;

function place (r : integer) : integer;
var c, count : integer;
begin
  count := 0;
  if r = n then
    count := 1
  else
    for c := 0 to n - 1 do
      if not column[c] and not rising[r + c] and not falling[r - c + n] then
      begin
        column[c] := true; rising[r + c] := true; falling[r - c + n] := true;
        count := count + place(r + 1);
        column[c] := false; rising[r + c] := false; falling[r - c + n] := false
      end;
  place := count
end;

begin
  n := readln();
  column := new array of boolean [n];
  rising := new array of boolean [2 * n];
  falling := new array of boolean [2 * n];
  writeln(place(0))
end.
