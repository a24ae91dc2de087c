// Across the call, optimised MIPS code keeps only an address 32,000 bytes past the old array.
// RUN: echo 8000 | ppc -target aarch64 -fcollect-always -run %s | grep -x 0
// RUN: echo 8000 | ppc -target mips-linux -fcollect-always -run %s | grep -x 0
program
var g : array of integer; m : array of array of integer; i, j, k, sum : integer;
function renew () : integer;
var k : integer;
begin
  g := new array of integer [4];
  for k := 0 to 99 do m[k] := new array of integer [4];
  renew := 1
end;
begin
  m := new array of array of integer [100];
  i := readln();
  k := renew();
  for j := 1 to 10 do
  begin
    g[i - 8000] := g[i - 8000] + renew();
    for k := 0 to 99 do sum := sum + m[k][0]
  end;
  writeln(sum)
end.
