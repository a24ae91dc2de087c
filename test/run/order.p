// Operands go left to right; a store evaluates its array, index and value, and only then checks.
// RUN: %everywhere %s
program
var g : integer; a, old : array of integer;
function said (n : integer) : integer; begin write(n, ' '); g := g + 1; said := n end;
function swapped () : integer; begin a := new array of integer [2]; swapped := 9 end;
function yes (n : integer) : boolean; begin yes := said(n) > 0 end;
function ended (n : integer) : integer; begin writeln; ended := n end;
procedure show (a, b, c : integer); begin writeln(a, b, c) end;
begin
  writeln(said(1) - said(2) * said(3));
  show(g, said(4), g);
  writeln(yes(0) and yes(5) or yes(6) or yes(7));
  a := new array of integer [2];
  old := a;
  a[1] := swapped();
  writeln(old[1], a[1]);
  a[said(2)] := ended(said(8))
end.
// OUTPUT: 1 2 3 -5
// OUTPUT: 4 344
// OUTPUT: 0 6 true
// OUTPUT: 90
// OUTPUT: 2 8\x20
// ERROR: :18: runtime error: index 2 is out of range for an array of length 2
