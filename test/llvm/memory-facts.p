// RUN: ppc -O1 -emit-llvm -export get %s | FileCheck %s --implicit-check-not=inttoptr
program
function get (a : array of integer; i : integer) : integer;
begin get := a[i] end;
begin end.
// CHECK-LABEL: @pp.get(
// CHECK:       %length = load i32, ptr %length.addr, {{.*}}!tbaa ![[LENGTH:[0-9]+]], !range
// CHECK:       icmp u{{lt|gt}} i32
// CHECK:       %[[WIDE:.*]] = {{[sz]}}ext {{.*}}i32 %i to i64
// CHECK:       getelementptr {{.*}}i32{{.*}} %[[WIDE]]
// CHECK:       load i32, {{.*}}!tbaa
// CHECK-NOT:   ![[LENGTH]],
// CHECK:       @ppc_fail_index(
// CHECK-DAG:   !"length"
// CHECK-DAG:   !"integer element"
