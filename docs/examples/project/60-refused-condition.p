{ An integer is no condition. }
program
begin
  if 1 then writeln(1) else writeln(0)
end.
