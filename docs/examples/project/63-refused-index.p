{ Only an array has elements. }
program
var x : integer;
begin
  x[0] := 1
end.
