// RUN: ppc -target mips %s -o - | FileCheck %s --implicit-check-not=nop --implicit-check-not=%hi \
// RUN:   --implicit-check-not='{{\$[0-9]}}' --implicit-check-not=ppc_alloc
program
var total : integer;
procedure count (n : integer);
begin
  while n > 0 do begin write(n); total := total + n; n := n - 1 end
end;
begin
  count(readln());
  writeln(total)
end.
// CHECK:       .text
// CHECK-LABEL: {{^}}main:
// CHECK:       # 10: count(readln());
// CHECK:       move $a0, $v0
// CHECK-NEXT:  jal pp.count
// CHECK:       lw $a0, {{[0-9]+}}($gp) # total
// CHECK-LABEL: {{^}}pp.count:
// CHECK:       {{^}}pp.count.do:
// CHECK:       jr $ra
// CHECK-LABEL: # The runtime.
// CHECK:       {{^}}ppc_read_integer:
// CHECK:       .data
