{ Heavy input. }
program
var n, i, value, greatest, sum : integer;

begin
  n := readln();
  for i := 1 to n do
  begin
    value := readln();
    if value > greatest then greatest := value;
    sum := sum + value mod 100
  end;
  writeln(greatest);
  writeln(sum)
end.
