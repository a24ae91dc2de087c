// RUN: printf '%%s\n' 'break 21' run 'print n' 'print N' next step backtrace next next \
// RUN:   'print sum' 'print row[1]' 'print grid[1][1]' 'print done' 'break report' continue > %t.gdb
// RUN: ppc -g %s -o %t && %gdb -x %t.gdb %t | FileCheck %s
// RUN: ppc -g -target x86 %s -o %t && %gdb -x %t.gdb %t | FileCheck %s
// RUN: ppc -g -S -target x86 %s -o %t.s && cc -m32 %t.s -o %t && %gdb -x %t.gdb %t | FileCheck %s
program
var n, N : integer; done : boolean; grid : array of array of integer;
function fill (row : array of integer; first : integer) : integer;
var sum : integer;
begin
  sum := first + 10;
  row[1] := sum;
  fill := sum
end;
procedure report (value : integer);
begin
  writeln(value, done)
end;
begin
  n := 1; N := 2; done := true; grid := new array of array of integer [2];
  grid[1] := new array of integer [2];
  report(fill(grid[1], N + n))
end.
// CHECK:      Breakpoint 1, main () at {{.*}}session.p:21
// CHECK:      $1 = 1
// CHECK-NEXT: $2 = 2
// CHECK-NEXT: 22 report(
// CHECK:      #0 fill (row={{.*}}, first=3) at {{.*}}session.p:11
// CHECK-NEXT: #1 {{.*}} main () at {{.*}}session.p:22
// CHECK:      13 fill := sum
// CHECK-NEXT: $3 = 13
// CHECK-NEXT: $4 = 13
// CHECK-NEXT: $5 = 13
// CHECK-NEXT: $6 = true
// CHECK:      Breakpoint 2, report (value=13) at {{.*}}session.p:17
