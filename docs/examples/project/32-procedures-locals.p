{ A local hides a global, and starts as 0 in each call. }
program
var x : integer;
procedure count ();
var x : integer;
begin
  x := x + 1;
  writeln(x)
end;
begin
  x := 5;
  count();
  count();
  writeln(x)
end.
