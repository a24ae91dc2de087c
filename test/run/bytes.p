// RUN: %everywhere %s
program
const title = 'Résultat'; again = title; star = '*'; nothing = '';
var poem, other : array of byte; lines : array of array of byte; i, byte : integer;

function count (text : array of byte; letter : integer) : integer;
var i : integer;
begin for i := 0 to length(text) - 1 do if text[i] = letter then count := count + 1 end;

function word (n : integer) : array of byte;
begin if n = 0 then word := 'it''s' else word := 'b' end;

begin
  writeln(length(poem), poem, '|', length(title), ' ', again, star, star + 1, nothing);
  poem := 'Un vers';
  other := poem;
  poem[0] := poem[0] + 256 + 'a' - 'A';
  writeln(other, ' ', count(poem, 'e'), count('eee', 'e'), count(title, 169), count('', 0));
  for i := 1 to 2 do begin // each evaluation of a string is a new array
    poem := 'aa';
    write(poem);
    poem[1] := 'z'
  end;
  lines := new array of array of byte [2];
  lines[0] := word(0);
  lines[1] := new array of byte [3];
  lines[1][0] := -1;
  readln(lines[1][1]);
  writeln(lines[0], word(1), ' ', lines[1][0], ' ', lines[1][1], ' ', lines[1][2], ' ', title[1]);
  other := new array of byte [100];
  for i := 0 to 99 do other[i] := 7 * i;
  for i := 0 to 99 do byte := byte + other[i];
  writeln(byte);
  writeln(poem[readln()])
end.
// INPUT: 300 1
// OUTPUT: 0|9 Résultat*43
// OUTPUT: un vers 1310
// OUTPUT: aaaait'sb 255 44 0 195
// OUTPUT: 11866
// OUTPUT: 122
