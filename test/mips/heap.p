// A simulator would stop with status 0 if the program asked for too much.
// RUN: %everywhere %s --without ipp iupp java aarch64 x86-64 x86-64+libc x86 mips-linux mipsel-linux
program
var a : array of integer;
begin
  while true do begin a := new array of integer [1000]; a[999] := 1 end
end.
// ERROR: :6: runtime error: out of memory for an array of length 1000
