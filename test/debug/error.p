// RUN: ppc -g %s -o %t && %gdb -ex 'break ppc_fail' -ex run -ex backtrace %t | FileCheck %s
// RUN: ppc -g -target x86 %s -o %t && %gdb -ex 'break ppc_fail' -ex run -ex backtrace %t | FileCheck %s
// RUN: ppc -g -target x86 %s %examples/divide.c -o %t
// RUN: %gdb -ex 'break ppc_fail' -ex run -ex backtrace %t | FileCheck %s --implicit-check-not='??'
program
function share (a, b : integer) : integer;
begin
  share := a / b         // CHECK: share (a=6, b=0) at {{.*}}error.p:[[@LINE]]
end;
begin
  writeln(share(6, 0))   // CHECK-NEXT: main () at {{.*}}error.p:[[@LINE]]
end.
