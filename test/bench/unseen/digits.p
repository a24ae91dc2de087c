{ Computes digits of pi with a spigot. }
program
var wanted, size, i, carry, sum : integer;
  rest : array of integer;

function get (i : integer) : integer;
begin get := rest[i] end;
procedure fill (value : integer);
var i : integer;
begin for i := 0 to size do rest[i] := value end;
function nextGroup () : integer;
var i, total : integer;
begin
  for i := size downto 1 do
  begin
    total := total * i + get(i) * 10000;
    rest[i] := total mod (2 * i - 1); total := total div (2 * i - 1)
  end;
  nextGroup := carry + total div 10000; carry := total mod 10000; size := size - 14
end;
begin
  wanted := readln(); size := wanted div 4 * 14;
  rest := new array of integer [size + 1]; fill(2000);
  for i := 1 to wanted div 4 do sum := sum * 31 + nextGroup();
  writeln(sum)
end.
