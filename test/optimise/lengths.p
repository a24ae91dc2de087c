// A length that never changes takes the place of the header, so the program's tests prove its checks.
// RUN: ppc -w -O3 -emit-llvm %s | FileCheck %s --implicit-check-not='call void @ppc_fail_index'
// RUN: ppc -w -emit-llvm %s | grep '@array.dx.* = internal constant'
// RUN: %everywhere %s
program
var n : integer; m, half : array of array of integer; dx : array of integer;
function total () : integer;
var i, j : integer;
begin
  i := 0;
  while i < n do
  begin
    j := 0;
    while j < n do begin total := total * 3 + m[i][j] + dx[1]; j := j + 1 end;
    i := i + 1
  end
end;
// No check is left in `total`, so all that can fail
// is on the line of `corner`.


// Row 0 of `half` is never made, so its length is not n.
function corner () : integer;
var i : integer;
begin for i := n - 1 downto 0 do corner := corner + half[i][0] end;
// CHECK: call void @ppc_fail_index({{.*}}, i32 25)

procedure build ();
var i : integer;
begin
  m := new array of array of integer [n];
  for i := 0 to n - 1 do m[i] := new array of integer [n];
  half := new array of array of integer [n];
  for i := 1 to n - 1 do half[i] := new array of integer [n]
end;
begin
  n := readln();
  dx := new array of integer [2];
  dx[1] := 7;
  build();
  writeln(total());
  writeln(corner())
end.
// INPUT: 3
// OUTPUT: 68887
// ERROR: lengths.p:25: runtime error: index 0 is applied to a nil array
