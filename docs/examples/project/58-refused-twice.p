{ x is declared twice. }
program
var x : integer; x : boolean;
begin
  writeln(1)
end.
