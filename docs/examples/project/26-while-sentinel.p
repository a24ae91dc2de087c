{ Adds up the input, up to a 0. }
program
var x, sum : integer;
begin
  x := readln();
  while x <> 0 do
  begin
    sum := sum + x;
    x := readln()
  end;
  writeln(sum)
end.
