{ Three variables keep apart. }
program
var a, b, t : integer;
begin
  a := readln();
  b := readln();
  t := a;
  a := b;
  b := t;
  writeln(a);
  writeln(b)
end.
