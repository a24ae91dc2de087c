{ Big numbers: n factorial, in base 10000. }
program
var
  n, size, i, sum : integer;
  digits : array of integer;

procedure multiply (factor : integer);
var i, carry : integer;
begin
  carry := 0;
  for i := 0 to size - 1 do
  begin
    carry := carry + digits[i] * factor;
    digits[i] := carry mod 10000;
    carry := carry div 10000
  end;
  while carry > 0 do
  begin
    digits[size] := carry mod 10000;
    carry := carry div 10000;
    size := size + 1
  end
end;

begin
  n := readln();
  digits := new array of integer [2 * n];
  digits[0] := 1;
  size := 1;
  for i := 2 to n do multiply(i);
  for i := 0 to size - 1 do sum := (sum * 3 + digits[i]) mod 1000003;
  writeln(size);
  writeln(sum)
end.
