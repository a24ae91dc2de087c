// In the core, `n1do` is `n1 do`. Where that gives no program, it is one name.
// RUN: ppc -ipp %s | grep -x 7
program
var n1do : integer;
begin n1do := 7; writeln(n1do) end.
