// RUN: ppc -dupp-opt -w %s | FileCheck %s
// RUN: ppc -S -export merge %s -w -o - | grep cmov
program
procedure merge (a, out : array of integer; i, j, n : integer);
var round, k : integer;
begin
  for round := 1 to n do
    for k := 0 to n do
      if a[i] < a[j] then // CHECK: if {{.*}} then { with no branch }
      begin out[k] := a[i]; i := i + 1 end
      else
      begin out[k] := a[j]; j := j + 1 end
end;
begin end.
