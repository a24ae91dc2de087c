{ Packs random knapsacks by dynamic programming, and compares with the greedy choice. }
program
var trials, items, capacity, seed, totalBest, totalGreedy, sum : integer;
    weight, worth : array of integer;
    best : array of array of integer;

function draw (limit : integer) : integer;
var x : integer;
begin
  x := seed * 1366 + 150889;
  seed := x - x / 714025 * 714025;
  draw := seed - seed / limit * limit
end;

function larger (a, b : integer) : integer;
begin
  if a > b then larger := a else larger := b
end;

procedure makeItems ();
var i : integer;
begin
  i := 1;
  while i <= items do
  begin
    weight[i] := 10 + draw(140);
    worth[i] := weight[i] + draw(60);
    i := i + 1
  end
end;

procedure fillTable ();
var i, w : integer;
begin
  i := 1;
  while i <= items do
  begin
    w := 0;
    while w <= capacity do
    begin
      if weight[i] > w then best[i][w] := best[i - 1][w]
      else best[i][w] := larger(best[i - 1][w], best[i - 1][w - weight[i]] + worth[i]);
      w := w + 1
    end;
    i := i + 1
  end
end;

procedure traceBack ();
var i, w : integer;
begin
  i := items; w := capacity;
  while i > 0 do
  begin
    if best[i][w] <> best[i - 1][w] then begin sum := sum * 31 + i; w := w - weight[i] end;
    i := i - 1
  end
end;

{ Keeps taking the item with the most worth per weight among those that still fit. }
function greedy () : integer;
var taken : array of boolean; room, gained, pick, i : integer;
begin
  taken := new array of boolean [items + 1];
  room := capacity; gained := 0; pick := 1;
  while pick > 0 do
  begin
    pick := 0; i := 1;
    while i <= items do
    begin
      if not taken[i] and weight[i] <= room then
        if pick = 0 or worth[i] * weight[pick] > worth[pick] * weight[i] then pick := i;
      i := i + 1
    end;
    if pick > 0 then
    begin
      taken[pick] := true; room := room - weight[pick]; gained := gained + worth[pick]
    end
  end;
  greedy := gained
end;

procedure allocate ();
var i : integer;
begin
  weight := new array of integer [items + 1];
  worth := new array of integer [items + 1];
  best := new array of array of integer [items + 1];
  i := 0;
  while i <= items do begin best[i] := new array of integer [capacity + 1]; i := i + 1 end
end;

begin
  trials := readln(); items := readln(); capacity := readln(); seed := readln();
  allocate();
  while trials > 0 do
  begin
    makeItems();
    fillTable();
    traceBack();
    totalBest := totalBest + best[items][capacity];
    totalGreedy := totalGreedy + greedy();
    trials := trials - 1
  end;
  writeln(totalBest); writeln(totalGreedy); writeln(sum)
end.
