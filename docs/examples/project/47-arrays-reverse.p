{ A length that is read. }
program
var t : array of integer; i, n : integer;
begin
  n := readln();
  t := new array of integer [n];
  while i < n do
  begin
    t[i] := readln();
    i := i + 1
  end;
  while i > 0 do
  begin
    i := i - 1;
    writeln(t[i])
  end
end.
