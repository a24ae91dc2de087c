{ A boolean is no integer. }
program
var x : integer;
begin
  x := true
end.
