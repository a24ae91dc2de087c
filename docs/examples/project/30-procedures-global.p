{ A procedure changes a global. }
program
var total : integer;
procedure add (n : integer);
begin
  total := total + n
end;
begin
  add(readln());
  add(10);
  writeln(total)
end.
