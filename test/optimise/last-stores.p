// A store that a certain failure follows is still seen by the calls in between.
// RUN: %everywhere %s
program
var g : integer; unset : array of integer;
procedure show (n : integer);
begin writeln(g); if n > 0 then show(n - 1) end;
begin
  g := readln();
  show(readln());
  g := unset[0]
end.
// INPUT: 7 0
// OUTPUT: 7
// ERROR: last-stores.p:10: runtime error: index 0 is applied to a nil array
