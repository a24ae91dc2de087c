// RUN: ppc -w -emit-cfg -stop-after=fold -routine f %s | grep -oP 'B\d+(?=</b>)|live (in|out)[^<]*' | FileCheck %s
// RUN: ppc -w -dupp %s -o %t.upp && ppc -emit-cfg %t.upp | grep 'live out: {f, global(0)}'
program
var g : integer;
function f (n, unused : integer) : integer;
var t : integer;
begin
  repeat t := n; n := n - 1 until n < 0;
  if t > 0 then g := t else g := 1;
  f := n
end;
begin writeln(f(1, 2), g) end.
// CHECK:      B0
// CHECK-NEXT: live in: {n}
// CHECK:      B1
// CHECK-NEXT: live in: {n}
// CHECK-NEXT: live out: {n, t}
// CHECK:      B4
// CHECK-NEXT: live in: {n, t}
// CHECK-NEXT: live out: {n, global(0)}
// CHECK:      B5
// CHECK-NEXT: live in: {n}
// CHECK:      B6
// CHECK-NEXT: live in: {n, global(0)}
// CHECK-NEXT: live out: {f, global(0)}
