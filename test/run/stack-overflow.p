// RUN: %everywhere %s
program
procedure sink (n : integer);
begin
  if n <> -1 then sink(n + 1);
  writeln(n)
end;
begin
  writeln('before');
  sink(0)
end.
// OUTPUT: before
// ERROR: runtime error: stack overflow
