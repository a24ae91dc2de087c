{ Assignment copies the address, not the elements. }
program
var s, t : array of integer;
begin
  s := new array of integer [1];
  t := s;
  t[0] := readln();
  writeln(s[0]);
  t := new array of integer [1];
  writeln(t[0])
end.
