// RUN: not ppc -fsyntax-only %s %only-these
program
var x : integer;
function f () : integer;
begin
  return 1 + 2;                    // CHECK: :[[@LINE]]:3: error: there is no 'return'; a function assigns
  result := 3                      // CHECK: :[[@LINE]]:3: error: there is no variable 'result'; a function's result is
end;
begin
  case x of 1: begin x := 2 end end; // CHECK: :[[@LINE]]:3: error: there is no 'case'; use 'if
  x := 1.5;                        // CHECK: :[[@LINE]]:8: error: Pseudo-Pascal has no real numbers
  writeln(x:5);                    // CHECK: :[[@LINE]]:12: error: values are written with no field width
  inc(x)                           // CHECK: :[[@LINE]]:3: error: there is no routine 'inc'; write 'n := n + 1'
end.
