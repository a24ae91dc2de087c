// RUN: not ppc -fsyntax-only %s %only-these
program
procedure p ();
begin
  if true then begin
    writeln(1)
end;                // CHECK: :[[@LINE]]:5: error: expected 'end' before 'procedure'
                    // CHECK: :[[@LINE-3]]:16: note: by its indentation, this 'begin' has no 'end'
procedure q ();
begin end;

begin
  p();
  q().              // CHECK: :[[@LINE]]:6: error: expected 'end' before '.'
                    // CHECK: :[[@LINE-3]]:1: note: to close this 'begin'
