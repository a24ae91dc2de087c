{ Checks random arithmetic expressions, some with a typing error, with the CYK parser. }
program
var sentences, longest, seed, size, rules, accepted, phrases, sum : integer;
    tokens, parent, leftChild, rightChild : array of integer;
    chart : array of array of array of boolean;

function below (limit : integer) : integer;
var x : integer;
begin
  x := seed * 2416 + 374441;
  seed := x - x / 771875 * 771875;
  below := seed * limit / 771875
end;

procedure addRule (p, a, b : integer);
begin
  parent[rules] := p; leftChild[rules] := a; rightChild[rules] := b; rules := rules + 1
end;

procedure put (token : integer);
begin
  tokens[size] := token; size := size + 1
end;

{ Tokens: 0 number, 1 plus, 2 times, 3 open, 4 close. The count must be odd. }
procedure invent (count : integer);
var part : integer;
begin
  if count = 1 then put(0)
  else if below(4) = 0 then begin put(3); invent(count - 2); put(4) end
  else
  begin
    part := 2 * below(count / 2) + 1;
    invent(part); put(1 + below(2)); invent(count - part - 1)
  end
end;

procedure combine (whole, front, back : array of boolean);
var r : integer;
begin
  r := 0;
  while r < rules do
  begin
    if front[leftChild[r]] and back[rightChild[r]] and not whole[parent[r]] then
    begin
      whole[parent[r]] := true; phrases := phrases + 1
    end;
    r := r + 1
  end
end;

{ Symbols: the tokens, then 5 expression, 6 term, 7 factor, and 8 to 10 for their tails. }
procedure fillCell (i, j : integer);
var k : integer; cell : array of boolean;
begin
  cell := chart[i][j]; k := 0;
  while k < 11 do begin cell[k] := false; k := k + 1 end;
  if i = j then
  begin
    cell[tokens[i]] := true;
    if tokens[i] = 0 then begin cell[5] := true; cell[6] := true; cell[7] := true end
  end;
  k := i;
  while k < j do begin combine(cell, chart[i][k], chart[k + 1][j]); k := k + 1 end
end;

procedure parse ();
var span, i : integer;
begin
  span := 0;
  while span < size do
  begin
    i := 0;
    while i + span < size do begin fillCell(i, i + span); i := i + 1 end;
    span := span + 1
  end;
  if chart[0][size - 1][5] then accepted := accepted + 1;
  sum := sum * 31 + phrases
end;

procedure prepare ();
var i, j : integer;
begin
  tokens := new array of integer [longest]; parent := new array of integer [16];
  leftChild := new array of integer [16]; rightChild := new array of integer [16];
  addRule(5, 5, 8); addRule(5, 6, 9); addRule(5, 3, 10); addRule(6, 6, 9); addRule(6, 3, 10);
  addRule(7, 3, 10); addRule(8, 1, 6); addRule(9, 2, 7); addRule(10, 5, 4);
  chart := new array of array of array of boolean [longest];
  i := 0;
  while i < longest do
  begin
    chart[i] := new array of array of boolean [longest];
    j := i;
    while j < longest do begin chart[i][j] := new array of boolean [11]; j := j + 1 end;
    i := i + 1
  end
end;

begin
  sentences := readln(); longest := readln(); seed := readln();
  prepare();
  while sentences > 0 do
  begin
    size := 0; invent(longest - 2 * below(longest / 4));
    if below(3) = 0 then tokens[size / 2] := below(5);
    parse();
    sentences := sentences - 1
  end;
  writeln(accepted); writeln(phrases); writeln(sum)
end.
