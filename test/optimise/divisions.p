// RUN: ppc -w -emit-llvm -export hash -export chain -export scale %s | FileCheck %s
program
function hash (n : integer) : integer;
var i : integer;
begin for i := 1 to n do hash := (hash * 31 + i) mod 1000003 end;
// CHECK-LABEL: define {{.*}} @hash(
// A negative dividend is remembered, so that signed data brings one misprediction and no more.
// CHECK:       %signs = or i32
// CHECK-NEXT:  %is_natural = icmp sge i32 %signs, 0
// CHECK:       store i32 -1, ptr @sign.hash

function chain (x, n, m : integer) : integer;
var i : integer;
begin for i := 1 to n do x := x * x - x * x / m * m; chain := x end;
// CHECK-LABEL: define {{.*}} @chain(
// CHECK:       %inverse =

function scale (n, d : integer) : integer;
var i : integer;
begin for i := 1 to n do scale := scale + readln() / d end;
// CHECK-LABEL: define {{.*}} @{{.*}}scale(
// CHECK:       %reciprocal =
// CHECK-NOT:   sdiv i32 %input{{.*}}, %d{{$}}

begin end.
