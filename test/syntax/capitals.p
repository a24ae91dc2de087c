// RUN: not ppc -fsyntax-only %s %only-these
Program             // CHECK: :[[@LINE]]:1: error: keywords are lower case; write 'program'
var x : Integer;    // CHECK: :[[@LINE]]:9: error: keywords are lower case; write 'integer'
Begin               // CHECK: :[[@LINE]]:1: error: keywords are lower case; write 'begin'
  WriteLn(x);       // CHECK: :[[@LINE]]:3: error: keywords are lower case; write 'writeln'
  if True then      // CHECK: :[[@LINE]]:6: error: keywords are lower case; write 'true'
    x := 1
END.                // CHECK: :[[@LINE]]:1: error: keywords are lower case; write 'end'
