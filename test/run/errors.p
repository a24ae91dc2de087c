// Earlier output is delivered, and no optimisation removes an error.
// RUN: %everywhere %s
program
var choice, n : integer; a, none : array of integer; rows : array of array of boolean;
begin
  readln(choice, n);
  a := new array of integer [3];
  rows := new array of array of boolean [2];
  writeln('before');
  if choice = 1 then writeln(0 * a[n]);
  if choice = 2 then none[n] := 1;
  if choice = 3 then writeln(rows[1][n]);
  if choice = 4 then a := new array of integer [n];
  if choice = 5 then writeln(0 * (7 / n));
  if choice = 6 then writeln(7 mod n);
  if choice = 7 then writeln(a[n + 1])
end.
// INPUT: 1 3
// OUTPUT: before
// ERROR: errors.p:10: runtime error: index 3 is out of range for an array of length 3
// INPUT: 1 1073741824
// OUTPUT: before
// ERROR: :10: runtime error: index 1073741824 is out of range for an array of length 3
// INPUT: 2 0
// OUTPUT: before
// ERROR: :11: runtime error: index 0 is applied to a nil array
// INPUT: 3 -1
// OUTPUT: before
// ERROR: :12: runtime error: index -1 is applied to a nil array
// INPUT: 4 -5
// OUTPUT: before
// ERROR: :13: runtime error: the array length -5 is negative
// INPUT: 4 2147483647
// OUTPUT: before
// ERROR: :13: runtime error: out of memory for an array of length 2147483647
// INPUT: 5 0
// OUTPUT: before
// ERROR: :14: runtime error: division of 7 by zero
// INPUT: 6 0
// OUTPUT: before
// ERROR: :15: runtime error: division of 7 by zero
// INPUT: 7 2147483647
// OUTPUT: before
// ERROR: :16: runtime error: index -2147483648 is out of range for an array of length 3
