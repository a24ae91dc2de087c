{ A bracket is missing. }
program
begin
  writeln((1 + 2)
end.
