{ Finds the maximum flow through random layered networks by depth-first search with scaling. }
program
var networks, depth, width, seed, nodes, edges, sink, stamp, paths, total, sum : integer;
    first, seen, next, target, spare, twin : array of integer;

function pick (limit : integer) : integer;
var x : integer;
begin
  x := seed * 1741 + 2731;
  seed := x - x / 1000003 * 1000003;
  pick := seed - seed / limit * limit
end;

procedure addArc (a, b, amount : integer);
begin
  edges := edges + 1;
  target[edges] := b; spare[edges] := amount;
  next[edges] := first[a]; first[a] := edges
end;

procedure connect (a, b, amount : integer);
begin
  addArc(a, b, amount); addArc(b, a, 0);
  twin[edges] := edges - 1; twin[edges - 1] := edges
end;

procedure build ();
var v, k, layer, other, amount : integer;
begin
  edges := 0; v := 0;
  while v < nodes do begin first[v] := 0; v := v + 1 end;
  v := 1;
  while v < sink do
  begin
    layer := (v - 1) / width;
    if layer = 0 then connect(0, v, 5000);
    if layer = depth - 1 then connect(v, sink, 5000)
    else
    begin
      k := 0;
      while k < 4 do
      begin
        other := (layer + 1) * width + 1 + pick(width);
        amount := 1 + pick(1000);
        connect(v, other, amount);
        k := k + 1
      end
    end;
    v := v + 1
  end
end;

function smaller (a, b : integer) : integer;
begin
  if a < b then smaller := a else smaller := b
end;

{ Sends up to limit from v to the sink, along arcs that have at least least to spare. }
function augment (v, limit, least : integer) : integer;
var e, sent : integer;
begin
  if v = sink then augment := limit
  else
  begin
    seen[v] := stamp; sent := 0; e := first[v];
    while e <> 0 and sent = 0 do
    begin
      if spare[e] >= least and seen[target[e]] <> stamp then
      begin
        sent := augment(target[e], smaller(limit, spare[e]), least);
        if sent > 0 then
        begin
          spare[e] := spare[e] - sent; spare[twin[e]] := spare[twin[e]] + sent
        end
      end;
      e := next[e]
    end;
    augment := sent
  end
end;

procedure solve ();
var least, sent, flow : integer;
begin
  least := 512; flow := 0;
  while least > 0 do
  begin
    stamp := stamp + 1;
    sent := augment(0, 1000000, least);
    if sent = 0 then least := least / 2
    else begin flow := flow + sent; paths := paths + 1 end
  end;
  total := total + flow; sum := sum * 31 + flow
end;

begin
  networks := readln(); depth := readln(); width := readln(); seed := readln();
  nodes := depth * width + 2; sink := nodes - 1;
  first := new array of integer [nodes]; seen := new array of integer [nodes];
  next := new array of integer [10 * nodes]; target := new array of integer [10 * nodes];
  spare := new array of integer [10 * nodes]; twin := new array of integer [10 * nodes];
  while networks > 0 do begin build(); solve(); networks := networks - 1 end;
  writeln(total); writeln(paths); writeln(sum)
end.
