// RUN: ppc -w -dupp -fno-fold %s | FileCheck %s --match-full-lines
program
procedure p (x : integer; a : array of integer);
begin
  x := (1 + 2) * x - (0 - -x);      // CHECK: x := (1 + 2) * x - (0 - -x);
  x := a[x + 1];                    // CHECK-NEXT: x := (a + 4 * (x + 1))[0]?;
  if true then                      // CHECK-NEXT: if true then
  begin                             // CHECK-NEXT: begin
    if x < 1 then x := 1            // CHECK-NEXT: if x < 1 then
  end else x := 2                   // CHECK: end
end;                                // CHECK-NEXT: else
begin end.
