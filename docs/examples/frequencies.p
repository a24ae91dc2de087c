{ How often each visible character occurs in a text, which an empty line ends. }
program
var
  count : array of integer;
  c, previous : integer;
begin
  count := new array of integer [256];
  c := readchar();
  while c <> -1 and not (c = 10 and previous = 10) do
  begin
    count[c] := count[c] + 1;
    previous := c;
    c := readchar()
  end;
  for c := 33 to 126 do
    if count[c] > 0 then
    begin
      writechar(c);
      writeln(' ', count[c])
    end
end.
