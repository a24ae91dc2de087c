{$mode objfpc}
program bench;
var n, i, value, greatest, sum : integer;

begin
  read(n);
  for i := 1 to n do
  begin
    read(value);
    if value > greatest then greatest := value;
    sum := sum + value mod 100
  end;
  writeln(greatest);
  writeln(sum)
end.
