// Strings and bytes stay as they are in assembly and in Java.
// RUN: %everywhere %s
program
var c : integer;
begin
  writeln('it''s "é" # \n \u000a */ %d @MAP@', '', true);
  writeln(readln());
  c := readchar();
  while c <> -1 do begin write(c, ' '); writechar(c); c := readchar() end;
  writeln;
  writeln()
end.
// INPUT: 5 a\xE9\x00
// OUTPUT: it's "é" # \\n \\u000a */ %d @MAP@true
// OUTPUT: 5
// OUTPUT: 32  97 a233 \xE90 \x00
// OUTPUT:
