{ Holds elections by instant runoff. }
program
var candidates, voters, elections, seed, i, sum : integer;
  ballots : array of array of integer; votes : array of integer; out : array of boolean;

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
procedure shuffle (ballot : array of integer);
var i, j : integer;
begin
  for i := 0 to candidates - 1 do begin j := random(i + 1); ballot[i] := ballot[j]; ballot[j] := i end
end;
function choice (ballot : array of integer) : integer;
var rank : integer;
begin while out[ballot[rank]] do rank := rank + 1; choice := ballot[rank] end;
function weakest () : integer;
var c : integer;
begin
  weakest := -1;
  for c := 0 to candidates - 1 do
    if not out[c] and (weakest < 0 or votes[c] < votes[weakest]) then weakest := c
end;
function winner () : integer;
var round, c, v : integer;
begin
  for c := 0 to candidates - 1 do out[c] := false;
  for v := 0 to voters - 1 do shuffle(ballots[v]);
  for round := 2 to candidates do
  begin
    for c := 0 to candidates - 1 do votes[c] := 0;
    for v := 0 to voters - 1 do begin c := choice(ballots[v]); votes[c] := votes[c] + 1 end;
    out[weakest()] := true
  end;
  winner := weakest()
end;
begin
  candidates := readln(); voters := readln(); elections := readln() div 3; seed := readln();
  ballots := matrix(voters, candidates);
  votes := new array of integer [candidates]; out := new array of boolean [candidates];
  for i := 1 to elections do sum := sum * 31 + winner();
  writeln(sum)
end.
