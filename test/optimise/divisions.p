// RUN: ppc -w -emit-llvm -export hash -export chain -export scale -export scramble %s | FileCheck %s
program
function hash (n : integer) : integer;
var i : integer;
begin for i := 1 to n do hash := (hash * 31 + i) mod 1000003 end;
// CHECK-LABEL: define {{.*}} @hash(
// CHECK:       %is_natural = icmp sge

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

// This product wraps, so its sign is a coin toss.
function scramble (n : integer) : integer;
var i : integer;
begin for i := 1 to n do scramble := (scramble * 1103515245 + 12345) mod 1000003 end;
// CHECK-LABEL: define {{.*}} @scramble(
// CHECK-NOT:   is_natural
begin end.
