{ A routine calls one that is declared after it. }
program
function even (n : integer) : boolean;
begin
  if n <= 0 then even := true else even := odd(n - 1)
end;
function odd (n : integer) : boolean;
begin
  if n <= 0 then odd := false else odd := even(n - 1)
end;
begin
  if even(readln()) then writeln(1) else writeln(0)
end.
