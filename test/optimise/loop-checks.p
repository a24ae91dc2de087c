// The range is tested once; the checked loop stays for when that test fails.
// RUN: ppc -dupp-opt -w -target mips %s | FileCheck %s
program
procedure clear (a : array of integer; n : integer);
var round, i : integer;
begin
  for round := 1 to n do
    while i < n do begin a[i] := 0; i := i + 1 end
end;
begin end.
// CHECK: if i < n and valid (a + (<< 2)i)[0] and valid (a + (<< 2)(-1 +)n)[0] then
// CHECK: (a + (<< 2)i)[0] := 0;
// CHECK: else
// CHECK: (a + (<< 2)i)[0]? := 0;
