// RUN: not ppc -fsyntax-only %s %only-these
program
var x : integer; b : boolean; a : array of integer;
begin
  writeln(a);      // CHECK: :[[@LINE]]:11: error: an array cannot be written whole
  readln(b);       // CHECK: :[[@LINE]]:10: error: 'readln' reads into integer variables and elements only
  readln(x + 1);   // CHECK: :[[@LINE]]:10: error: 'readln' reads into integer variables and elements only
  x := readln;     // CHECK: :[[@LINE]]:8: error: a call needs parentheses: 'readln()'
  readln;          // CHECK: :[[@LINE]]:3: error: 'readln' reads integers, as in 'readln(x)'
  x := readchar;   // CHECK: :[[@LINE]]:8: error: 'readchar' is a built-in routine, not a variable
  x := length(x);  // CHECK: :[[@LINE]]:15: error: 'length' takes an array, not 'integer'
  writechar(b)     // CHECK: :[[@LINE]]:13: error: a character's code must have type 'integer', not 'boolean'
end.
