{ Keeps a set of numbers in a skip list, under random insertions, removals and range sums. }
program
var range, operations, seed, levels, used, freeNode, members, hits, sum : integer;
    key, before : array of integer;
    link : array of array of integer;

function uniform (limit : integer) : integer;
var x : integer;
begin
  x := seed * 2045 + 1;
  seed := x - x / 1048573 * 1048573;
  uniform := seed - seed / limit * limit
end;

{ Node 0 is the head, and a link of 0 ends a level. Returns the first node not below x. }
function locate (x : integer) : integer;
var node, level : integer;
begin
  node := 0; level := levels - 1;
  while level >= 0 do
  begin
    while link[node][level] <> 0 and key[link[node][level]] < x do node := link[node][level];
    before[level] := node;
    level := level - 1
  end;
  locate := link[node][0]
end;

function newNode (x : integer) : integer;
var node : integer;
begin
  if freeNode <> 0 then begin node := freeNode; freeNode := link[node][0] end
  else begin used := used + 1; node := used; link[node] := new array of integer [levels] end;
  key[node] := x;
  newNode := node
end;

procedure add (x : integer);
var node, tall, level : integer;
begin
  node := locate(x);
  if node = 0 or key[node] <> x then
  begin
    tall := 1;
    while tall < levels and uniform(3) = 0 do tall := tall + 1;
    node := newNode(x); level := 0;
    while level < tall do
    begin
      link[node][level] := link[before[level]][level];
      link[before[level]][level] := node;
      level := level + 1
    end;
    members := members + 1
  end
end;

procedure discard (x : integer);
var node, level : integer;
begin
  node := locate(x);
  if node <> 0 and key[node] = x then
  begin
    level := 0;
    while level < levels and link[before[level]][level] = node do
    begin
      link[before[level]][level] := link[node][level];
      level := level + 1
    end;
    link[node][0] := freeNode; freeNode := node;
    members := members - 1
  end
end;

function between (lower, upper : integer) : integer;
var node, total : integer;
begin
  node := locate(lower); total := 0;
  while node <> 0 and key[node] <= upper do
  begin
    total := total + key[node]; hits := hits + 1;
    node := link[node][0]
  end;
  between := total
end;

procedure operate ();
var kind, x, total : integer;
begin
  kind := uniform(10); x := uniform(range);
  if kind < 4 then add(x)
  else if kind < 7 then discard(x)
  else begin total := between(x, x + 20); sum := sum * 31 + total end
end;

begin
  range := readln(); operations := readln(); seed := readln();
  levels := 10;
  key := new array of integer [range + 1]; before := new array of integer [levels];
  link := new array of array of integer [range + 1];
  link[0] := new array of integer [levels];
  while operations > 0 do begin operate(); operations := operations - 1 end;
  writeln(members); writeln(hits); writeln(sum)
end.
