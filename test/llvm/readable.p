// RUN: ppc -O0 -emit-llvm %s | FileCheck %s
program
var total : integer;
// CHECK: @var.total = internal global i32 0
// CHECK: declare hidden void @ppc_writeln_integer(i32)
function abs (n : integer) : integer;
// CHECK-LABEL: define internal i32 @pp.abs(i32 %n)
// CHECK-NEXT:  entry:
// CHECK-NEXT:    %n.addr = alloca i32
begin
  abs := n;
  while abs < 0 do abs := -abs
  // CHECK: while.test:
  // CHECK:   %[[LESS:less[0-9]*]] = icmp slt i32 %abs{{[0-9]*}}, 0
  // CHECK:   br i1 %[[LESS]], label %while.body, label %while.end
end;
begin
  writeln(abs(total))
  // CHECK-LABEL: define void @main()
  // CHECK:         %[[TOTAL:total[0-9]*]] = load i32, ptr @var.total
  // CHECK:         call i32 @pp.abs(i32 %[[TOTAL]])
end.
