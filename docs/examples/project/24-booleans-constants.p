{ A boolean starts as false. }
program
var p, q : boolean;
begin
  q := true;
  if p then writeln(1) else writeln(0);
  if q and not p then writeln(1) else writeln(0)
end.
