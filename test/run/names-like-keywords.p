// RUN: %everywhere %s
program
var End, repeat, until, const, read, longint, n, N : integer;
begin
  End := 1; repeat := 2; until := 3; const := 4; read := 5; longint := 6; n := 7; N := 8;
  writeln(End, repeat, until, const, read, longint, n, N)
end.
// OUTPUT: 12345678
