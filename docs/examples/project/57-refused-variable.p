{ y is not declared. }
program
var x : integer;
begin
  x := y
end.
