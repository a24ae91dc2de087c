// RUN: %everywhere %s
program
var i, n : integer;
procedure meddle (); begin i := 100; n := 0 end;
begin
  n := readln();
  for i := n - 1 to n do write(i, ' ');
  for i := -n downto -n - 1 do write(i, ' ');
  for i := 2147483646 to 2147483647 do write('.');
  for i := 2 to 1 do write('never');
  writeln(i);
  n := 3;
  for i := 1 to n do begin write(i); meddle(); end;
  writeln
end.
// INPUT: 2147483647
// OUTPUT: 2147483646 2147483647 -2147483647 -2147483648 ..2147483647
// OUTPUT: 123
