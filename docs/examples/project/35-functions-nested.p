{ One result must survive the next call. }
program
function double (x : integer) : integer;
begin
  double := x + x
end;
begin
  writeln(double(readln()) - double(double(3)))
end.
