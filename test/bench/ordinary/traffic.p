{ Simulates cars on a two-lane ring road, with overtaking and random braking. }
program
var cells, cars, ticks, seed, travelled, changes, stops, sum, tick, car : integer;
    lane, place, speed, topSpeed : array of integer;
    occupied : array of array of boolean;

function dice (sides : integer) : integer;
begin
  seed := (seed * 7141 + 54773) mod 259200;
  dice := seed * sides div 259200
end;

function gapAhead (track, position, limit : integer) : integer;
var gap : integer;
begin
  gap := 0;
  while (gap < limit) and not occupied[track][(position + gap + 1) mod cells] do gap := gap + 1;
  gapAhead := gap
end;

function clearBehind (track, position : integer) : boolean;
var k : integer; clear : boolean;
begin
  clear := true;
  for k := 0 to 4 do
    if occupied[track][(position - k + cells) mod cells] then clear := false;
  clearBehind := clear
end;

procedure placeCars ();
var c : integer;
begin
  for c := 0 to cars - 1 do
  begin
    lane[c] := c mod 2;
    place[c] := dice(cells);
    while occupied[lane[c]][place[c]] do place[c] := (place[c] + 1) mod cells;
    occupied[lane[c]][place[c]] := true;
    if c mod 9 = 0 then topSpeed[c] := 3 else topSpeed[c] := 5
  end
end;

procedure changeLanes ();
var c, other, gap : integer;
begin
  for c := 0 to cars - 1 do
  begin
    other := 1 - lane[c];
    gap := gapAhead(lane[c], place[c], speed[c] + 1);
    if (gap <= speed[c]) and (gapAhead(other, place[c], 6) > gap) then
      if clearBehind(other, place[c]) then
      begin
        occupied[lane[c]][place[c]] := false; occupied[other][place[c]] := true;
        lane[c] := other; changes := changes + 1
      end
  end
end;

procedure chooseSpeeds ();
var c, v : integer;
begin
  for c := 0 to cars - 1 do
  begin
    v := speed[c];
    if v < topSpeed[c] then v := v + 1;
    v := gapAhead(lane[c], place[c], v);
    if (v > 0) and (dice(100) < 20) then v := v - 1;
    if (v = 0) and (speed[c] > 0) then stops := stops + 1;
    speed[c] := v
  end
end;

procedure drive ();
var c : integer;
begin
  for c := 0 to cars - 1 do
  begin
    occupied[lane[c]][place[c]] := false;
    place[c] := (place[c] + speed[c]) mod cells;
    occupied[lane[c]][place[c]] := true;
    travelled := travelled + speed[c]
  end
end;

begin
  cells := readln(); cars := readln(); ticks := readln(); seed := readln();
  lane := new array of integer [cars]; place := new array of integer [cars];
  speed := new array of integer [cars]; topSpeed := new array of integer [cars];
  occupied := new array of array of boolean [2];
  occupied[0] := new array of boolean [cells]; occupied[1] := new array of boolean [cells];
  placeCars();
  for tick := 1 to ticks do begin changeLanes(); chooseSpeeds(); drive() end;
  for car := 0 to cars - 1 do sum := sum * 31 + (place[car] * 2 + lane[car]);
  writeln(travelled); writeln(changes); writeln(stops); writeln(sum)
end.
