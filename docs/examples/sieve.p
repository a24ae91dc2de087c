{ The primes below n, by the sieve of Eratosthenes. }
program
var
  n, i, multiple : integer;
  composite : array of boolean;
begin
  n := readln();
  composite := new array of boolean [n];
  write('primes:');
  for i := 2 to n - 1 do
    if not composite[i] then
    begin
      write(' ', i);
      multiple := 2 * i;
      while multiple < n do
      begin
        composite[multiple] := true;
        multiple := multiple + i
      end
    end;
  writeln
end.
