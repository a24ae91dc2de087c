{ How often each visible character occurs in the input. }
program
var
  count : array of integer;
  c : integer;
begin
  count := new array of integer [256];
  c := readchar();
  while c <> -1 do
  begin
    count[c] := count[c] + 1;
    c := readchar()
  end;
  for c := 33 to 126 do
    if count[c] > 0 then
    begin
      writechar(c);
      writeln(' ', count[c])
    end
end.
