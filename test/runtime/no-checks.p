// RUN: not ppc -O0 -fno-checks -run %s 2>&1 | FileCheck %s
program
var a : array of integer;
begin
  writeln(1);   // CHECK: 1
  a[0] := 1     // CHECK-NEXT: runtime error: invalid memory access
end.
