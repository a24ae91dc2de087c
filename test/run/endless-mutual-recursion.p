// RUN: %everywhere %s --without ipp iupp
program
function even (n : integer) : boolean; begin even := odd(n - 1) end;
function odd (n : integer) : boolean; begin odd := even(n - 1) end;
begin writeln(1); writeln(even(10)) end.
// OUTPUT: 1
// ERROR: runtime error: stack overflow
