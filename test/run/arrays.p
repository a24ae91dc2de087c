// Everything starts as 0, false or nil, and arrays are shared.
// RUN: %everywhere %s
program
var m : array of array of boolean; a, b : array of integer; flag : boolean;
function unset () : array of integer; begin end;
function fresh (n : integer) : integer;
var local : integer;
begin local := local + n; fresh := local end;
procedure fill (target : array of integer); begin target[1] := 5; target := unset() end;
begin
  m := new array of array of boolean [2];
  m[0] := new array of boolean [3];
  m[0][1] := not flag;
  writeln(length(m), length(m[0]), length(m[1]), length(unset()), m[0][0], m[0][1], m[0][2]);
  a := new array of integer [2];
  b := a;
  fill(b);
  writeln(a[0], a[1], length(b), fresh(1), fresh(2), length(new array of integer [0]))
end.
// OUTPUT: 2300falsetruefalse
// OUTPUT: 052120
