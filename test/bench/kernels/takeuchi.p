{ Triple recursion, in which no two calls are alike. }
program
var n : integer;

function tak (x, y, z : integer) : integer;
begin
  if y < x then
    tak := tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y))
  else
    tak := z
end;

begin
  n := readln();
  writeln(tak(3 * n, 2 * n, n))
end.
