// RUN: ppc -dupp-opt %s | FileCheck %s
// RUN: ppc -emit-llvm %s | FileCheck %s --check-prefix=IR
program
var size, i : integer;
function half () : integer; begin half := size / 2 end;
begin
  size := 100;
  for i := 1 to half() do write(i)
end.
// CHECK:     { global(0) is size }
// CHECK-NEXT: global(0) := 100;
// CHECK-NOT: global(8)
// CHECK:     procedure _main ();
// CHECK-NEXT: var {{.*}} i;
// IR-NOT: @var.
