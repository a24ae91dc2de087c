// RUN: not ppc -fsyntax-only %s %only-these
program
var x, été : integer; // CHECK: :[[@LINE]]:8: error: a name may hold only unaccented letters
begin
  writeln("hi");      // CHECK: :[[@LINE]]:11: error: a string goes between single quotes, as in 'text'
  writeln(‘hi’);      // CHECK: :[[@LINE]]:11: error: these are curly quotes; retype them
  writeln(“hi”);      // CHECK: :[[@LINE]]:11: error: these are curly quotes; retype them
  x := 3 – 1;         // CHECK: :[[@LINE]]:10: error: this is a typographic dash; retype it as '-'
  writeln(« hi »);    // CHECK: :[[@LINE]]:11: error: a string goes between single quotes
  writeln('l'an', 'n'); // CHECK: :[[@LINE]]:11: error: inside a string, an apostrophe is typed twice
  x := x ^ 2;         // CHECK: :[[@LINE]]:10: error: there is no power operator
  x := x × 2;         // CHECK: :[[@LINE]]:10: error: write '*', not '×'
  writeln(x ≤ 1);     // CHECK: :[[@LINE]]:13: error: write '<=', not '≤'
  writeln(x ≥ 1);     // CHECK: :[[@LINE]]:13: error: write '>=', not '≥'
  writeln(x ≠ 1);     // CHECK: :[[@LINE]]:13: error: write '<>', not '≠'
  x := #3;            // CHECK: :[[@LINE]]:8: error: '#' has no meaning here
  x := 3 };           // CHECK: :[[@LINE]]:10: error: this '}' closes no comment
  writeln('open);
  // CHECK: :[[@LINE-1]]:11: error: this string is never closed
  x := 1
end.
