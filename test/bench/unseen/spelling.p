{ Finds the nearest word of a dictionary, by edit distance. }
program
var count, queries, seed, i, total : integer;
  words, table : array of array of integer;

function random (limit : integer) : integer;
begin
  seed := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
  if seed <= 0 then seed := seed + 2147483647;
  random := seed mod limit
end;
function matrix (rows, columns : integer) : array of array of integer;
var r : integer;
begin
  matrix := new array of array of integer [rows];
  for r := 0 to rows - 1 do matrix[r] := new array of integer [columns]
end;
function min (a, b : integer) : integer;
begin if a < b then min := a else min := b end;
function randomWord () : array of integer;
var i : integer;
begin
  randomWord := new array of integer [4 + random(9)];
  for i := 0 to length(randomWord) - 1 do randomWord[i] := random(26)
end;
function distance (a, b : array of integer) : integer;
var i, j, change : integer;
begin
  for i := 1 to length(a) do
    for j := 1 to length(b) do
    begin
      if a[i - 1] = b[j - 1] then change := 0 else change := 1;
      table[i][j] := min(table[i - 1][j - 1] + change, min(table[i - 1][j], table[i][j - 1]) + 1)
    end;
  distance := table[length(a)][length(b)]
end;
function nearest (typed : array of integer) : integer;
var i : integer;
begin
  nearest := 99;
  for i := 0 to count - 1 do nearest := min(nearest, distance(typed, words[i]))
end;
begin
  count := readln(); queries := readln(); seed := readln();
  table := matrix(14, 14); words := new array of array of integer [count];
  for i := 0 to 13 do begin table[i][0] := i; table[0][i] := i end;
  for i := 0 to count - 1 do words[i] := randomWord();
  for i := 1 to queries do total := total * 3 + nearest(randomWord());
  writeln(total)
end.
