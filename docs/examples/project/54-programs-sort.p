{ Insertion sort. }
program
var t : array of integer; i, n : integer;
procedure insert (t : array of integer; count, value : integer);
begin
  while count > 0 and t[count - 1] > value do
  begin
    t[count] := t[count - 1];
    count := count - 1
  end;
  t[count] := value
end;
begin
  n := readln();
  t := new array of integer [n];
  while i < n do
  begin
    insert(t, i, readln());
    i := i + 1
  end;
  i := 0;
  while i < n do
  begin
    writeln(t[i]);
    i := i + 1
  end
end.
