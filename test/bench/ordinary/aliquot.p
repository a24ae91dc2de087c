{ Follows aliquot sequences from random starts, factoring by trial division, to see how they end. }
program
var starts, largest, seed, factors, terms, coprime, sum, trial, k : integer;
    primes, powers, trail, endings : array of integer;

function nextStart () : integer;
begin
  seed := (seed * 1021 + 24631) mod 2000003;
  nextStart := 2 + seed mod largest
end;

function gcd (a, b : integer) : integer;
begin
  if b = 0 then gcd := a else gcd := gcd(b, a mod b)
end;

{ Divides p out of n as often as it goes, notes it, and returns what is left. }
function divideOut (n, p : integer) : integer;
begin
  primes[factors] := p; powers[factors] := 0;
  while n mod p = 0 do
  begin
    n := n div p;
    powers[factors] := powers[factors] + 1
  end;
  factors := factors + 1;
  divideOut := n
end;

procedure factorise (n : integer);
var d : integer;
begin
  factors := 0;
  if n mod 2 = 0 then n := divideOut(n, 2);
  d := 3;
  while d * d <= n do
  begin
    if n mod d = 0 then n := divideOut(n, d);
    d := d + 2
  end;
  if n > 1 then n := divideOut(n, n)
end;

function properDivisorSum (n : integer) : integer;
var i, j, series, product : integer;
begin
  factorise(n);
  product := 1;
  for i := 0 to factors - 1 do
  begin
    series := 1;
    for j := 1 to powers[i] do series := series * primes[i] + 1;
    product := product * series
  end;
  properDivisorSum := product - n
end;

function metBefore (n, count : integer) : boolean;
var i : integer; found : boolean;
begin
  found := false;
  for i := 0 to count - 1 do
    if trail[i] = n then found := true;
  metBefore := found
end;

{ 1: reaches one; 2: cycles; 3: grows too large; 4: goes on too long. }
function follow (n : integer) : integer;
var count, outcome : integer;
begin
  count := 0; outcome := 0;
  while outcome = 0 do
  begin
    trail[count] := n; count := count + 1;
    n := properDivisorSum(n);
    if gcd(trail[count - 1], n) = 1 then coprime := coprime + 1;
    if n = 1 then outcome := 1
    else if metBefore(n, count) then outcome := 2
    else if n > 50000000 then outcome := 3
    else if count = 100 then outcome := 4
  end;
  terms := terms + count;
  sum := sum * 31 + trail[count div 2];
  follow := outcome
end;

begin
  starts := readln(); largest := readln(); seed := readln();
  primes := new array of integer [12]; powers := new array of integer [12];
  trail := new array of integer [100]; endings := new array of integer [5];
  for trial := 1 to starts do
  begin
    k := follow(nextStart());
    endings[k] := endings[k] + 1
  end;
  for trial := 1 to 4 do writeln(endings[trial]);
  writeln(terms); writeln(coprime); writeln(sum)
end.
