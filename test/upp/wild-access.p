// -iupp stops at an access outside its array, even with no checks.
// RUN: echo 3 | not ppc -iupp -fno-checks %s 2>&1 | FileCheck %s
// RUN: echo 3 | not ppc -iupp -fno-checks -target mips %s 2>&1 | FileCheck %s
program
var a : array of integer;
begin
  a := new array of integer [3];
  a[readln()] := 1 // CHECK: :[[@LINE]]: runtime error: unchecked access to element 3, outside an allocation of 3
end.
