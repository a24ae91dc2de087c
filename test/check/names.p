// RUN: not ppc -fsyntax-only %s %only-these
program
var total, total : integer;           // CHECK: :[[@LINE]]:12: error: 'total' is declared twice
                                      // CHECK: :[[@LINE-1]]:5: note: the first declaration is here
procedure show (show : integer);      // CHECK: :[[@LINE]]:17: error: 'show' is the name of this routine
begin end;
procedure show (); begin end;         // CHECK: :[[@LINE]]:11: error: 'show' is declared twice
                                      // CHECK: :[[@LINE-3]]:11: note: the first declaration is here
begin
  totla := 1;                         // CHECK: :[[@LINE]]:3: error: there is no variable 'totla'; did you mean 'total'?
  totla := totla + 1;
  shwo(1);                            // CHECK: :[[@LINE]]:3: error: there is no routine 'shwo'; did you mean 'show'?
  writln(1);                          // CHECK: :[[@LINE]]:3: error: there is no routine 'writln'; did you mean 'writeln'?
  total := unheard                    // CHECK: :[[@LINE]]:12: error: there is no variable 'unheard'{{$}}
end.
