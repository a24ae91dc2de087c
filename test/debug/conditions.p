// RUN: for level in -O0 -Og; do ppc -g $level %s -o %t && %gdb -ex 'break show if n = 3' -ex run \
// RUN:   -ex 'print t' -ex up -ex 'info locals' -ex continue -ex backtrace %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=.last || exit; done
program
procedure show (n : integer; t : array of integer);
begin
  t[n] := n
end;
procedure fill (t : array of integer);
var i : integer;
begin
  for i := 1 to length(t) do show(i, t)
end;
begin fill(new array of integer [4]) end.
// CHECK: Breakpoint 1, show (n=3,
// CHECK: $1 = {0, 1, 2, 0}
// CHECK: i = 3
// CHECK: show (n={{.*}}) at {{.*}}conditions.p:7
