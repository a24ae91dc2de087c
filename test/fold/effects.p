// No rule drops or reorders a call or a possible error.
// RUN: ppc -w -dupp %s | FileCheck %s --match-full-lines
program
function f () : integer; begin f := readln() end;
procedure p (x : integer; b : boolean; a : array of integer);
begin
  x := 0 * (1 / x);           // CHECK: x := 0 * (1 /? x);
  x := f() * 0;               // CHECK-NEXT: x := f() * 0;
  x := 0 * a[x];              // CHECK-NEXT: x := 0 * (a + (<< 2)x)[0]?;
  x := f() mod 1;             // CHECK-NEXT: x := 0 * f();
  x := -(f() - readln());     // CHECK-NEXT: x := -(f() - readln());
  x := -f() + readln();       // CHECK-NEXT: x := -(f() - readln());
  x := 1 / 0;                 // CHECK-NEXT: x := 1 /? 0;
  b := f() = 1 and false      // CHECK-NEXT: b := f() = 1 and false
end;
begin end.
