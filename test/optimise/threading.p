// The test that ended a loop jumps straight to the arm that it implies.
// RUN: ppc -emit-llvm -stop-after=generate-ir %s | FileCheck %s
// RUN: %everywhere %s
program
var a : array of integer; i, x : integer;
begin
  a := new array of integer [4];
  readln(a[0], a[1], a[2]);
  for x := 5 to 6 do
  begin
    i := 0;
    while a[i] <> 0 and a[i] <> x do i := i + 1;
    if a[i] = 0 then writeln('none') else writeln(i)
  end
end.
// CHECK: br i1 %differs, label %and.right, label %if.then
// INPUT: 4 6 9
// OUTPUT: none
// OUTPUT: 1
