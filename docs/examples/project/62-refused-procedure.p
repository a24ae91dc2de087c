{ A procedure has no result. }
program
procedure show ();
begin
  writeln(1)
end;
begin
  writeln(show())
end.
