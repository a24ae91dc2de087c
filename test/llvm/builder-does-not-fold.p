// RUN: ppc -w -O0 -fno-fold -emit-llvm %s | FileCheck %s --implicit-check-not=freeze --implicit-check-not=poison
program
begin
  writeln(2 + 3); // CHECK: add i32 2, 3
  writeln(1 / 0)  // CHECK: call void @ppc_fail_division(i32 1,
end.
