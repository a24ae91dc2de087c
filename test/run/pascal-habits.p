// RUN: %everywhere %s
PROGRAM Habits;
CONST Size = 3; Lowest = -Size; Zero = '0';
VAR Total, n : LongInt; t : Array Of Integer;
BEGIN
  Read(n, total);
  t := New Array Of Integer [SIZE];;
  Repeat
    n := n - 1;
    t[n MOD size] := n;
  Until n < 1;
  If n <> 0 Then WriteLn('never');
  WriteLn(t[2], ' ', TOTAL + lowest);
  Repeat WriteChar(zero + 7) Until True;
  WriteLn
END.
// INPUT: 4 5
// OUTPUT: 2 2
// OUTPUT: 7
