{$mode objfpc}
program bench;
var n : integer;

function fibonacci (n : integer) : integer;
begin
  if n < 2 then
    fibonacci := n
  else
    fibonacci := fibonacci(n - 1) + fibonacci(n - 2)
end;

begin
  read(n);
  writeln(fibonacci(n))
end.
