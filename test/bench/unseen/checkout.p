{ Simulates customers who each join the shortest queue of a shop. }
program
var tills, minutes, seed, now, till, served, waited : integer;
  arrivals : array of array of integer; first, waiting, busy : array of integer;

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
function shortest () : integer;
var t : integer;
begin for t := 1 to tills - 1 do if waiting[t] < waiting[shortest] then shortest := t end;
procedure arrive (t : integer);
begin
  if waiting[t] < 20 then
  begin arrivals[t][(first[t] + waiting[t]) mod 20] := now; waiting[t] := waiting[t] + 1 end
end;
procedure serve (t : integer);
begin
  if busy[t] > 0 then busy[t] := busy[t] - 1
  else if waiting[t] > 0 then
  begin
    waited := waited + now - arrivals[t][first[t]]; served := served + 1;
    first[t] := (first[t] + 1) mod 20; waiting[t] := waiting[t] - 1; busy[t] := random(18)
  end
end;
begin
  tills := readln(); minutes := readln() div 3; seed := readln(); arrivals := matrix(tills, 20);
  first := new array of integer [tills]; waiting := new array of integer [tills];
  busy := new array of integer [tills];
  for now := 1 to minutes do
  begin
    if random(10) < 8 then arrive(shortest());
    for till := 0 to tills - 1 do serve(till)
  end;
  writeln(served); writeln(waited)
end.
