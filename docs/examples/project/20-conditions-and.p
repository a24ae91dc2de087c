{ The division must not run when a is 0. }
program
var a : integer;
begin
  a := readln();
  if a <> 0 and 100 / a > 5 then writeln(1) else writeln(0)
end.
