// RUN: not ppc -fsyntax-only %s %only-these
program
var x : integer; b : boolean; a : array of integer; m : array of array of boolean;
begin
  x := b;           // CHECK: :[[@LINE]]:8: error: the assigned value must have type 'integer', not 'boolean'
                    // CHECK: :3:5: note: 'x' is declared here
  m[0] := a;        // CHECK: :[[@LINE]]:11: error: the assigned value must have type 'array of boolean', not 'array of integer'
  if x then x := 1; // CHECK: :[[@LINE]]:6: error: a condition must have type 'boolean', not 'integer'
  x := a[b];        // CHECK: :[[@LINE]]:10: error: an index must have type 'integer', not 'boolean'
  x := x[0];        // CHECK: :[[@LINE]]:8: error: only an array can be indexed, and this has type 'integer'
  x := -b;          // CHECK: :[[@LINE]]:9: error: the operand of '-' must have type 'integer', not 'boolean'
  b := not x;       // CHECK: :[[@LINE]]:12: error: the operand of 'not' must have type 'boolean', not 'integer'
  b := b and x;     // CHECK: :[[@LINE]]:14: error: an operand of 'and' must have type 'boolean', not 'integer'
  b := a = a;       // CHECK: :[[@LINE]]:8: error: an operand of '=' must have type 'integer', not 'array of integer'
  x := 'text';      // CHECK: :[[@LINE]]:8: error: a string can only be written, or be an 'array of byte'
  a := new array of integer [b]; // CHECK: :[[@LINE]]:30: error: an array's length must have type 'integer', not 'boolean'
  x := (b + 1) * 2 - a[(b + 1)]  // CHECK: :[[@LINE]]:9: error: an operand of '+'
end.                             // CHECK: :[[@LINE-1]]:25: error: an operand of '+'
