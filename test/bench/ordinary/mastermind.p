{ Plays Mastermind against random secrets, choosing guesses that split the candidates well. }
program
var games, pegs, colours, seed, codes, alive, guesses, worst, sum, game, turns : integer;
    candidates, inGuess, inSecret, groups : array of integer;
    pattern : array of array of integer;

function lucky (limit : integer) : integer;
begin
  seed := (seed * 1861 + 49297) mod 233280;
  lucky := seed * limit div 233280
end;

procedure listCodes ();
var c, p, rest : integer;
begin
  codes := 1;
  for p := 1 to pegs do codes := codes * colours;
  pattern := new array of array of integer [codes];
  for c := 0 to codes - 1 do
  begin
    pattern[c] := new array of integer [pegs];
    rest := c;
    for p := 0 to pegs - 1 do begin pattern[c][p] := rest mod colours; rest := rest div colours end
  end
end;

{ The black and the white pegs of the answer, as one number. }
function score (guess, secret : integer) : integer;
var p, c, a, b, black, white : integer;
begin
  black := 0; white := 0;
  for c := 0 to colours - 1 do begin inGuess[c] := 0; inSecret[c] := 0 end;
  for p := 0 to pegs - 1 do
  begin
    a := pattern[guess][p]; b := pattern[secret][p];
    if a = b then black := black + 1
    else begin inGuess[a] := inGuess[a] + 1; inSecret[b] := inSecret[b] + 1 end
  end;
  for c := 0 to colours - 1 do
    if inGuess[c] < inSecret[c] then white := white + inGuess[c]
    else white := white + inSecret[c];
  score := black * (pegs + 1) + white
end;

function largestGroup (guess : integer) : integer;
var i, answer, most : integer;
begin
  for i := 0 to pegs * (pegs + 1) do groups[i] := 0;
  most := 0;
  for i := 0 to alive - 1 do
  begin
    answer := score(guess, candidates[i]);
    groups[answer] := groups[answer] + 1;
    if groups[answer] > most then most := groups[answer]
  end;
  largestGroup := most
end;

function choose () : integer;
var attempt, guess, size, smallest : integer;
begin
  smallest := alive + 1; choose := candidates[0];
  for attempt := 1 to 8 do
  begin
    guess := candidates[lucky(alive)];
    size := largestGroup(guess);
    if size < smallest then begin smallest := size; choose := guess end
  end
end;

procedure narrow (guess, answer : integer);
var i, kept : integer;
begin
  kept := 0;
  for i := 0 to alive - 1 do
    if score(guess, candidates[i]) = answer then
    begin
      candidates[kept] := candidates[i]; kept := kept + 1
    end;
  alive := kept
end;

function play (secret : integer) : integer;
var i, guess, answer, count : integer;
begin
  for i := 0 to codes - 1 do candidates[i] := i;
  alive := codes; count := 0; answer := 0;
  while answer div (pegs + 1) < pegs do
  begin
    guess := choose(); answer := score(guess, secret);
    narrow(guess, answer);
    count := count + 1; sum := sum * 31 + guess
  end;
  play := count
end;

begin
  games := readln(); pegs := readln(); colours := readln(); seed := readln();
  listCodes();
  candidates := new array of integer [codes];
  groups := new array of integer [pegs * (pegs + 1) + 1];
  inGuess := new array of integer [colours]; inSecret := new array of integer [colours];
  for game := 1 to games do
  begin
    turns := play(lucky(codes));
    guesses := guesses + turns;
    if turns > worst then worst := turns
  end;
  writeln(guesses); writeln(worst); writeln(sum)
end.
