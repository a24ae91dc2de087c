{ RUN: ppc -fsyntax-only -std=ppc -w %s
  RUN: not ppc -fsyntax-only -std=course %s %only-these
}
program named;                          { CHECK: :[[@LINE]]:9: error: -std=course does not allow a program name
}
var i, row_count : integer;             { CHECK: :[[@LINE]]:8: error: -std=course does not allow '_', or a letter after a digit, in a name
}   b : boolean; a : array of integer;
procedure c (); external;               { CHECK: :[[@LINE]]:11: error: -std=course does not allow 'external' routines
}
begin
  (* CHECK: :[[@LINE]]:3: error: -std=course does not allow '(* {{.}})' comments
  *)
  // CHECK: :[[@LINE]]:3: error: -std=course does not allow '//' comments
  i := 0xFF;                            { CHECK: :[[@LINE]]:8: error: -std=course does not allow the hexadecimal digits A to F
} i := -2147483648;                     { CHECK: :[[@LINE]]:8: error: -std=course does not allow the number -2147483648
} for i := 1 to 2 do c();               { CHECK: :[[@LINE]]:3: error: -std=course does not allow 'for' loops
} i := i div 2;                         { CHECK: :[[@LINE]]:10: error: -std=course does not allow 'div'
} i := i mod 2;                         { CHECK: :[[@LINE]]:10: error: -std=course does not allow 'mod'
} b := b and b;                         { CHECK: :[[@LINE]]:8: error: -std=course does not allow 'and' and 'or' outside a condition
} b := not b;                           { CHECK: :[[@LINE]]:8: error: -std=course does not allow 'not' outside a condition
} b := b = b;                           { CHECK: :[[@LINE]]:8: error: -std=course does not allow '=' and '<>' on booleans
} i := length(a);                       { CHECK: :[[@LINE]]:8: error: -std=course does not allow the built-in 'length'
} i := readchar();                      { CHECK: :[[@LINE]]:8: error: -std=course does not allow the built-in 'readchar'
} writechar(i);                         { CHECK: :[[@LINE]]:3: error: -std=course does not allow the built-in 'writechar'
} write('text');                        { CHECK: :[[@LINE]]:9: error: -std=course does not allow strings
} write(b);                             { CHECK: :[[@LINE]]:9: error: -std=course does not allow writing booleans
} write(i, i);                          { CHECK: :[[@LINE]]:3: error: -std=course does not allow writing no value, or several, in one call
} readln(i);                            { CHECK: :[[@LINE]]:3: error: -std=course does not allow 'readln' with arguments
} if not (b and b) or b then writeln(0x10)
end.
