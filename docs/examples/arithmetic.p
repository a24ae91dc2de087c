{ Work for the folders. }
program
var x, y : integer;
begin
  x := readln();
  y := readln();
  writeln((x + 1) + (y + 2) - 3);
  writeln(4 * (x + 5) * 2);
  writeln(x * 65536 * 65536);
  writeln(x - x + y);
  writeln(x * 3 + x * 5);
  writeln(0 * (1 / x))
end.
