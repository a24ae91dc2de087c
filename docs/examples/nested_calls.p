{ Each call pushes its return address, so the stack gets two deep. }
program

function square (x : integer) : integer;
begin
  square := x * x
end;

function norm (x, y : integer) : integer;
begin
  norm := square(x) + square(y)
end;

begin
  writeln(norm(3, square(2)))
end.
