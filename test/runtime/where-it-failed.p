// An error underlines the expression that failed. Without optimisation, the calls follow.
// RUN: for mode in -ipp -iupp '-run -O0' '-run -Og -target '{x86-64,x86,mips-linux,aarch64}; do \
// RUN:   not ppc $mode %s 2>&1 | FileCheck %s --strict-whitespace --check-prefixes=CHECK,CALLS || exit; done
// RUN: ppc -Og -c %s -o %t.o && cc %t.o -o %t && not %t 2>&1 | FileCheck %s --strict-whitespace --check-prefixes=CHECK,CALLS
// RUN: not ppc -run %s 2>&1 | FileCheck %s --strict-whitespace
program
var t : array of integer;
function f (n : integer) : integer;
begin if n = 0 then f := t[1] + t[n + 5] else f := f(n - 1) + 1 end;
begin
  t := new array of integer [3];
  writeln(f(5))
end.
// CHECK:      where-it-failed.p:9: runtime error: index 5 is out of range for an array of length 3
// CHECK-NEXT: {{^}}    9 | begin if n = 0 then f := t[1] + t[n + 5] else
// CHECK-NEXT: {{^}}      |                                 ^~~~~~~~{{$}}
// CALLS-NEXT: {{^}}  in f, line 9 (6 times){{$}}
// CALLS-NEXT: {{^}}  in the main block, line 12{{$}}
// CHECK-NOT:  {{.}}
