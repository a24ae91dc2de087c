// With no base case, the recursion is not turned into an endless loop.
// RUN: %everywhere %s --without ipp iupp
program
function factorial (n : integer) : integer;
begin factorial := n * factorial(n - 1) end;
begin writeln(factorial(5)) end.
// ERROR: runtime error: stack overflow
