{ A tail call that exchanges its arguments. }
program
function gcd (a, b : integer) : integer;
begin
  if b <= 0 then gcd := a else gcd := gcd(b, a - a / b * b)
end;
begin
  writeln(gcd(readln(), readln()))
end.
