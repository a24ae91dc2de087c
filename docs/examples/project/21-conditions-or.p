{ The second read may not happen. }
program
begin
  if readln() > 3 or readln() > 3 then writeln(1) else writeln(0);
  writeln(readln())
end.
