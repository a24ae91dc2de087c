// The loop is never entered, so its bound must not be read.
// RUN: echo 1 | ppc -fno-checks -run %s | grep -x 0
program
var m : array of array of integer; a : array of integer; i, k, round : integer; more : boolean;
begin
  a := new array of integer [100];
  m := new array of array of integer [1];
  k := readln();
  for round := 1 to 3 do
  begin
    i := 0;
    more := k < length(m);
    while more do begin a[i] := i; more := i < length(m[k]); i := i + 1 end
  end;
  writeln(a[0])
end.
