// RUN: %everywhere %s
program
var a, b : integer;
begin
  readln(a, b);
  writeln(a + b, ' ', a - b, ' ', a * b, ' ', a / b, ' ', a div b, ' ', a mod b, ' ', -a);
  writeln(a < b, a <= b, a > b, a >= b, a = b, a <> b);
  writeln(a * 65536 * 65536, ' ', a / 4, ' ', a mod 4, ' ', a / -1, ' ', a + 40000)
end.
// INPUT: -7 2
// OUTPUT: -5 -9 -14 -3 -3 -1 7
// OUTPUT: truetruefalsefalsefalsetrue
// OUTPUT: 0 -1 -3 7 39993
// INPUT: -2147483648 -1
// OUTPUT: 2147483647 -2147483647 -2147483648 -2147483648 -2147483648 0 -2147483648
// OUTPUT: truetruefalsefalsefalsetrue
// OUTPUT: 0 -536870912 0 -2147483648 -2147443648
// INPUT: 2147483647 2147483647
// OUTPUT: -2 0 1 1 1 0 -2147483647
// OUTPUT: falsetruefalsetruetruefalse
// OUTPUT: 0 536870911 3 -2147483647 -2147443649
