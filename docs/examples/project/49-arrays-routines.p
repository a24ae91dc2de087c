{ An array as a result and as an argument. }
program
function pair (a, b : integer) : array of integer;
begin
  pair := new array of integer [2];
  pair[0] := a;
  pair[1] := b
end;
function gap (t : array of integer) : integer;
begin
  gap := t[1] - t[0]
end;
begin
  writeln(gap(pair(readln(), readln())))
end.
