{ Eratosthenes' sieve. }
program
var n : integer;

function countPrimes (limit : integer) : integer;
var composite : array of boolean; i, j, count : integer;
begin
  composite := new array of boolean [limit + 1];
  i := 2;
  while i * i <= limit do
  begin
    if not composite[i] then
    begin
      j := i * i;
      while j <= limit do
      begin
        composite[j] := true;
        j := j + i
      end
    end;
    i := i + 1
  end;
  count := 0;
  for i := 2 to limit do
    if not composite[i] then count := count + 1;
  countPrimes := count
end;

begin
  n := readln();
  while n > 1000 do
  begin
    writeln(countPrimes(n));
    n := n - n div 8
  end
end.
