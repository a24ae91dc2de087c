// An index whose stride is a variable is tested at both ends, in either direction.
// RUN: ppc -dupp-opt -target mips %s | FileCheck %s
// RUN: %everywhere %s
program
var a : array of integer; start, stride, round, i, sum : integer;
begin
  readln(start, stride);
  a := new array of integer [40];
  for round := 1 to 2 do
    for i := 0 to 39 do a[i] := i + length(a) - 40;
  for round := 1 to 2 do
    for i := 0 to 9 do sum := sum + a[start + stride * i] * a[start + stride * i + 1];
  // CHECK: valid (a + (<< 2)linear(start, stride, 9))[4]
  writeln(sum)
end.
// INPUT: 0 1
// OUTPUT: 660
// INPUT: 9 -1
// OUTPUT: 660
// INPUT: 39 -1
// ERROR: :12: runtime error: index 40 is out of range for an array of length 40
// INPUT: 8 -1
// ERROR: :12: runtime error: index -1 is out of range for an array of length 40
// INPUT: 0 477218589
// ERROR: :12: runtime error: index 477218589 is out of range for an array of length 40
