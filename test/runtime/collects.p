// It allocates 4 GB in all, with 4 MB live.
// RUN: ppc %s -o %t && /usr/bin/time -f '%%M' -o %t.memory %t | FileCheck %s
// RUN: test "$(cat %t.memory)" -lt 65536
// RUN: ppc -target x86 -O0 %s -o %t && /usr/bin/time -f '%%M' -o %t.memory %t | FileCheck %s
// RUN: test "$(cat %t.memory)" -lt 65536
// RUN: ppc -target aarch64 -run %s | FileCheck %s
// RUN: ppc -target mips-linux -run %s | FileCheck %s
// CHECK: {{^}}1000{{$}}
program
var live : array of array of integer; i, intact : integer;
begin
  live := new array of array of integer [1000];
  for i := 0 to 999999 do
  begin
    live[i mod 1000] := new array of integer [600 + i mod 801];
    live[i mod 1000][599] := i
  end;
  for i := 0 to 999 do
    if live[i][599] = 999000 + i and live[i][0] = 0 then intact := intact + 1;
  writeln(intact)
end.
