// At -Og, an argument on the stack is read where it is needed, and each branch sets the result.
// RUN: ppc -Og -target mips %s -o - | FileCheck %s
// RUN: ppc -Og -target x86 -S -fno-runtime %s -o - | FileCheck %s --check-prefix=X86
// RUN: ppc -Og -target mips -dmir -routine turn %s | grep 'move  *.turn, %a'
program
function turn (n, a, b, c, d : integer) : integer;
begin
  if n = 0 then
    turn := a
  else
    turn := turn(n - 1, b, c, d, a) + 1
end;
begin writeln(turn(6, 0, 1, 2, 3)) end.
// CHECK:      move $v0, $a1 # turn := a
// CHECK:      pp.turn.else:
// CHECK:      lw {{.*}} # d
// CHECK:      jal pp.turn
// CHECK-NEXT: addiu $v0, $v0, 1
// X86:        movl 12(%ebp), %eax # a | turn := a
// X86:        pushl 24(%ebp) # d, as argument c of turn
