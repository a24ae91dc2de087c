// In an update, an error in the row is the target's, and one in the last index is the operand's.
// RUN: %everywhere %s
program
var m : array of array of integer; i, j : integer;
begin
  m := new array of array of integer [2];
  m[0] := new array of integer [1];
  readln(i, j);
  m[i][j] :=
    m[i][j] + 1
end.
// INPUT: 5 0
// ERROR: :9: runtime error: index 5 is out of range for an array of length 2
// INPUT: 0 5
// ERROR: :10: runtime error: index 5 is out of range for an array of length 1
