{ The argument is needed after the call. }
program
function factorial (n : integer) : integer;
begin
  if n <= 1 then factorial := 1 else factorial := n * factorial(n - 1)
end;
begin
  writeln(factorial(readln()))
end.
