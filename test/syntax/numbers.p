// RUN: not ppc -fsyntax-only %s %only-these
program
begin
  writeln(2147483648);    // CHECK: :[[@LINE]]:11: error: this number is too large; the largest integer is 2147483647
  writeln(99999999999999999999999); // CHECK: :[[@LINE]]:11: error: this number is too large
  writeln(1 - 2147483648); // CHECK: :[[@LINE]]:15: error: this number is too large
  writeln(0x100000000);   // CHECK: :[[@LINE]]:11: error: this number does not fit in 32 bits
  writeln(0x);            // CHECK: :[[@LINE]]:11: error: this number has no digits after its prefix
  writeln(0b102);         // CHECK: :[[@LINE]]:11: error: this number has a digit that its base lacks
  writeln(2x);            // CHECK: :[[@LINE]]:11: error: a name cannot start with a digit; for a product, write '*'
  writeln(-2147483648, 0xFFFFFFFF, 0o17, 0b11)
end.
