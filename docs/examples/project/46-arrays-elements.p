{ Constant indexes. Elements start as 0. }
program
var t : array of integer;
begin
  t := new array of integer [3];
  t[1] := readln();
  writeln(t[0]);
  writeln(t[1]);
  writeln(t[2])
end.
