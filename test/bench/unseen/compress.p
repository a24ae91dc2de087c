{ Compresses a text by looking for its longest earlier match in a window. }
program
var size, seed, at, found, i, tokens, sum : integer;
  text : array of integer;

function random (limit : integer) : integer;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then seed := seed + 2147483647;
  random := seed mod limit
end;
function max (a, b : integer) : integer;
begin if a > b then max := a else max := b end;
function common (a, b : integer) : integer;
begin while b + common < size and text[a + common] = text[b + common] do common := common + 1 end;
function longestMatch (at : integer) : integer;
var from, here : integer;
begin
  for from := max(0, at - 2048) to at - 1 do
  begin
    here := common(from, at);
    if here > longestMatch then begin longestMatch := here; found := from end
  end
end;
procedure emit (token : integer);
begin tokens := tokens + 1; sum := sum * 31 + token end;
begin
  size := readln(); seed := readln(); text := new array of integer [size];
  for i := 0 to size - 1 do
    if i > 50 and random(4) > 0 then text[i] := text[i - 37] else text[i] := random(20);
  while at < size do
  begin
    i := longestMatch(at);
    if i < 3 then begin emit(text[at]); at := at + 1 end
    else begin emit((at - found) * 256 + i); at := at + i end
  end;
  writeln(tokens); writeln(sum)
end.
