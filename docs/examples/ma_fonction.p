{ A function for C to call. It calls C in its turn. }
program

function divide (a, b : integer) : integer; external;

function ma_fonction (a, b, c : integer) : integer;
var sum : integer;
begin
  sum := a + b + c;
  ma_fonction := divide(sum, 3)
end;

begin
  writeln(ma_fonction(1, 2, 3))
end.
