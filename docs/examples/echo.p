{ Prints the integers that it reads, up to a 0. }
program
var n : integer;
begin
  n := readln();
  while n <> 0 do
  begin
    writeln(n);
    n := readln()
  end
end.
