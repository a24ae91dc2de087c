{ Division-heavy loops: Euclid's algorithm, and powers under a modulus. }
program
var n, i, j, coprime, witnesses : integer;

function gcd (a, b : integer) : integer;
var rest : integer;
begin
  while b <> 0 do
  begin
    rest := a mod b; a := b; b := rest
  end;
  gcd := a
end;

function power (base, exponent, modulus : integer) : integer;
var product : integer;
begin
  product := 1;
  while exponent > 0 do
  begin
    if exponent mod 2 = 1 then product := product * base mod modulus;
    base := base * base mod modulus;
    exponent := exponent div 2
  end;
  power := product
end;

begin
  n := readln();
  for i := 2 to n do
    for j := 1 to i - 1 do
    begin
      if gcd(i, j) = 1 then coprime := coprime + 1;
      if power(j, i - 1, i) <> 1 then witnesses := witnesses + 1
    end;
  writeln(coprime);
  writeln(witnesses)
end.
