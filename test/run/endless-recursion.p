// With no base case, the recursion is not turned into an endless loop.
// RUN: %everywhere %s --without ipp iupp
// Where the calls are not listed, the error says how to see them.
// RUN: for target in x86-64 mips; do not ppc -w -run -target $target %s 2>&1 | grep "'ppc -ipp' lists the calls" || exit; done
// RUN: not ppc -w -run -Og %s 2>&1 | grep '^  in factorial, line [0-9]* ([0-9]* times)'
program
function factorial (n : integer) : integer;
begin factorial := n * factorial(n - 1) end;
begin writeln(factorial(5)) end.
// ERROR: runtime error: stack overflow
