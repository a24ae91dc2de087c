// With 32-bit addresses, the size of this array would wrap to 4 bytes.
// RUN: %everywhere %s --without ipp iupp aarch64 x86-64 x86-64+libc
program
begin
  writeln(length(new array of integer [readln()]))
end.
// INPUT: 1073741825
// ERROR: :5: runtime error: out of memory for an array of length 1073741825
