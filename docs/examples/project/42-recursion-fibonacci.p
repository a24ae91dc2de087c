{ Two recursive calls. }
program
function fibonacci (n : integer) : integer;
begin
  if n < 2 then fibonacci := n else fibonacci := fibonacci(n - 1) + fibonacci(n - 2)
end;
begin
  writeln(fibonacci(readln()))
end.
