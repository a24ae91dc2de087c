{ Counts two letters in a line of Apollinaire. }
program
var poem : array of byte;

function count (text : array of byte; letter : integer) : integer;
var i : integer;
begin
  for i := 0 to length(text) - 1 do
    if text[i] = letter then count := count + 1
end;

begin
  poem := 'Sous le pont Mirabeau coule la Seine';
  writeln(poem);
  writeln(count(poem, 'e'), ' times e, ', count(poem, 'o'), ' times o')
end.
