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
// CHECK-LABEL: procedure search
procedure search (a : array of integer; low, high, n : integer);
var round : integer; goes_on : boolean;
begin
  for round := 1 to n do
    while goes_on do
    begin
      if a[(low + high) / 2] < n then // CHECK: if {{.*}} then { with no branch }
        low := low + 1
      else
        high := high - 1;
      if a[low] < n then              // CHECK: if {{.*}} then{{$}}
        a[low] := n
      else
        goes_on := false
    end
end;
begin end.
