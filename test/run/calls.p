// RUN: %everywhere %s
program
function rotate (n, a, b, c, d, e, f, g : integer) : integer;
begin
  if n = 0 then rotate := (((((a * 10 + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g
  else rotate := rotate(n - 1, b, c, d, e, f, g, a)
end;
function ackermann (m, n : integer) : integer;
begin
  if m = 0 then ackermann := n + 1
  else if n = 0 then ackermann := ackermann(m - 1, 1)
  else ackermann := ackermann(m - 1, ackermann(m, n - 1))
end;
function even (n : integer) : boolean; begin even := n = 0 or odd(n - 1) end;
function odd (n : integer) : boolean; begin odd := n <> 0 and even(n - 1) end;
begin
  writeln(rotate(readln(), 1, 2, 3, 4, 5, 6, 7), ' ', ackermann(2, readln()), ' ', even(readln()))
end.
// INPUT: 9 3 1001
// OUTPUT: 3456712 9 false
