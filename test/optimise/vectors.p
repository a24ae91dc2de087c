// RUN: ppc -dupp-opt -w %s | FileCheck %s
// RUN: ppc -S -export scale %s -w -o - | FileCheck %s --check-prefix=ASM
// RUN: ppc -dupp-opt -w -target mips %s | not grep 'in vectors'
program
procedure scale (a : array of integer; n : integer);
var round, i : integer;
begin
  for round := 1 to n do
    for i := 0 to n do a[i] := a[i] * 3
end;
// CHECK-LABEL: procedure scale
// CHECK:       while round.more do{{$}}
// CHECK:       while i.more do { in vectors }
// ASM:         ppc_has_avx2
// ASM-LABEL:   {{^}}vector.scale.9.5:
// ASM:         %ymm

procedure prefix (a : array of integer; n : integer);
var round, i : integer;
begin
  for round := 1 to n do
    for i := 1 to n do a[i] := a[i] + a[i - 1]
end;
// CHECK-LABEL: procedure prefix
// CHECK-NOT:   in vectors
begin end.
