{ A comparison as a value. }
program
var p : boolean;
begin
  p := readln() < 5;
  if p then writeln(1) else writeln(0)
end.
