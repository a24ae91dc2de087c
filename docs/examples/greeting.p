{ Reads a name, up to the end of its line, and greets it. }
program
var c : integer;
begin
  write('Your name? ');
  c := readchar();
  write('Hello, ');
  while c >= 32 do
  begin
    writechar(c);
    c := readchar()
  end;
  writeln('!')
end.
