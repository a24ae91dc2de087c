// A call that changes nothing, and whose result is not used, may still never return.
// RUN: %everywhere %s --without ipp iupp
program
var unused : integer;
function down (n : integer) : integer; begin down := 1 + down(n - 1) end;
begin writeln(1); unused := down(10); writeln(2) end.
// OUTPUT: 1
// ERROR: runtime error: stack overflow
