{ Two functions that call each other. }
program

function even (n : integer) : boolean;
begin
  even := n = 0 or odd(n - 1)
end;

function odd (n : integer) : boolean;
begin
  odd := n <> 0 and even(n - 1)
end;

procedure report (n : integer);
begin
  writeln(n, ' is even: ', even(n))
end;

begin
  report(readln())
end.
