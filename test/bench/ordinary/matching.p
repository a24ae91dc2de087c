{ Matches students to projects by the Gale-Shapley method, and checks that each result is stable. }
program
var years, n, seed, proposals, regret, unstable, sum, year, s : integer;
    wishes, ranking : array of array of integer;
    tried, holder, choice : array of integer;

function anyBelow (limit : integer) : integer;
begin
  seed := seed * 1597 mod 1299709;
  anyBelow := seed mod limit
end;

function newTable (size : integer) : array of array of integer;
var table : array of array of integer; i : integer;
begin
  table := new array of array of integer [size];
  for i := 0 to size - 1 do table[i] := new array of integer [size];
  newTable := table
end;

procedure exchange (row : array of integer; i, j : integer);
var t : integer;
begin
  t := row[i]; row[i] := row[j]; row[j] := t
end;

{ Tastes agree in part: an entry is only swapped with one fairly near it. }
procedure makeOrder (row : array of integer);
var i, j : integer;
begin
  for i := 0 to n - 1 do row[i] := i;
  for i := n - 1 downto 1 do
  begin
    j := i - anyBelow(i div 4 + 2);
    exchange(row, i, j)
  end
end;

function prefers (project, a, b : integer) : boolean;
begin
  prefers := ranking[project][a] < ranking[project][b]
end;

{ The student applies down the list; whoever is pushed out carries on in turn. }
procedure apply (student : integer);
var project, rival : integer;
begin
  while student >= 0 do
  begin
    project := wishes[student][tried[student]];
    tried[student] := tried[student] + 1; proposals := proposals + 1;
    rival := holder[project];
    if (rival < 0) or prefers(project, student, rival) then
    begin
      holder[project] := student; choice[student] := project;
      student := rival
    end
  end
end;

procedure allot ();
var i : integer;
begin
  for i := 0 to n - 1 do begin tried[i] := 0; holder[i] := -1 end;
  for i := 0 to n - 1 do apply(i)
end;

function blockingPairs () : integer;
var i, k, project, count : integer;
begin
  count := 0;
  for i := 0 to n - 1 do
    for k := 0 to tried[i] - 2 do
    begin
      project := wishes[i][k];
      if prefers(project, i, holder[project]) then count := count + 1
    end;
  blockingPairs := count
end;

begin
  years := readln(); n := readln(); seed := readln();
  wishes := newTable(n); ranking := newTable(n);
  tried := new array of integer [n];
  holder := new array of integer [n];
  choice := new array of integer [n];
  for year := 1 to years do
  begin
    for s := 0 to n - 1 do begin makeOrder(wishes[s]); makeOrder(ranking[s]) end;
    allot();
    unstable := unstable + blockingPairs();
    for s := 0 to n - 1 do
    begin
      regret := regret + ranking[choice[s]][s];
      sum := sum * 31 + choice[s]
    end
  end;
  writeln(proposals); writeln(regret); writeln(unstable); writeln(sum)
end.
