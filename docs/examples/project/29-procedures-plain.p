{ A procedure that is called twice. }
program
procedure greet ();
begin
  writeln(7)
end;
begin
  greet();
  greet()
end.
