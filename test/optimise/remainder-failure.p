// A divisor that is written twice fails where it first stands.
// RUN: %everywhere %s
program
var a : integer; t : array of integer;
begin
  a := readln();
  writeln(a - t[a]
              * (a / t[a]))
end.
// INPUT: 3
// ERROR: remainder-failure.p:7: runtime error: index 3 is applied to a nil array
