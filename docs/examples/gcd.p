{ Euclid's algorithm, by subtraction. }
program

function gcd (a, b : integer) : integer;
begin
  while a <> b do
    if a > b then
      a := a - b
    else
      b := b - a;
  gcd := a
end;

begin
  writeln(gcd(readln(), readln()))
end.
