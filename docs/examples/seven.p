{ On MIPS, four arguments arrive in registers and the other three on the stack. }
program

function digits (a, b, c, d, e, f, g : integer) : integer;
begin
  digits := (((((a * 10 + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g
end;

begin
  writeln(digits(1, 2, 3, 4, 5, 6, 7))
end.
