program
var t : array of integer;

function pair (i : integer) : integer;
begin
  pair := t[i] + t[i + 1] * 8
end;

begin
  t := new array of integer [3];
  t[1] := 2;
  t[2] := 5;
  writeln(pair(readln()))
end.
