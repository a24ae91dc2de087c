{ A boolean argument and result. }
program
function either (p : boolean; n : integer) : boolean;
begin
  if p or n > 4 then either := true else either := false
end;
begin
  if either(readln() < 0, readln()) then writeln(1) else writeln(0)
end.
