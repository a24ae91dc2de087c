// No name is reserved by the additions, C, LLVM, Java or an assembler.
// RUN: %everywhere %s
program
var to, mod, for, div, downto, external, t0, mem, n, N, n1, sp, ppc_alloc : integer;
function main (add : integer) : integer; begin main := add + 1 end;
function abs (b : integer) : integer; begin abs := b end;
function length (j : integer) : integer; begin length := 7 * j end;
procedure printf (ic : integer); begin writeln(ic) end;
procedure memset (); begin printf(main(abs(-3))) end;
procedure _main (); begin writeln(length(6)) end;
begin
  to := 2; mod := 7; div := 3; n := 1; N := 2;
  for for := to to to + 1 do downto := downto + mod mod div + for div to;
  writeln(downto, n, N, external, t0, mem, sp, ppc_alloc);
  if n1<1then while N>n1do n1:=n1+1;
  memset();
  _main()
end.
// OUTPUT: 41200000
// OUTPUT: -2
// OUTPUT: 42
