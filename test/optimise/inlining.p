// RUN: ppc -emit-llvm %s | FileCheck %s --implicit-check-not=@pp.double
program
var i : integer;
function double (n : integer) : integer; begin double := 2 * n end;

function sum (n, total : integer) : integer;
begin if n = 0 then sum := total else sum := sum(n - 1, total + readln()) end;
// CHECK-LABEL: define {{.*}} @pp.sum(
// CHECK-NOT:   call {{.*}} @pp.sum(
// CHECK:       {{^}}}

procedure hanoi (n : integer);
begin if n > 0 then begin hanoi(n - 1); write(n); hanoi(n - 1) end end;
// CHECK-LABEL:   define {{.*}} @pp.hanoi(
// CHECK-COUNT-3: @ppc_write_integer(
// CHECK-LABEL:   define {{.*}} @main(
begin
  for i := 1 to sum(readln(), 0) do hanoi(double(i))
end.
