// RUN: not ppc -fsyntax-only %s %only-these
porgram                         // CHECK: :[[@LINE]]:1: error: 'porgram' is not a keyword; did you mean 'program'?
var x, than : integer;
fucntion f () : integer;        // CHECK: :[[@LINE]]:1: error: 'fucntion' is not a keyword; did you mean 'function'?
begn                            // CHECK: :[[@LINE]]:1: error: 'begn' is not a keyword; did you mean 'begin'?
  f := than
edn;                            // CHECK: :[[@LINE]]:1: error: 'edn' is not a keyword; did you mean 'end'?
begin
  whlie (x < 3) do x := x + 1;  // CHECK: :[[@LINE]]:3: error: 'whlie' is not a keyword; did you mean 'while'?
  fro x := 1 to 2 do writeln;   // CHECK: :[[@LINE]]:3: error: 'fro' is not a keyword; did you mean 'for'?
  ned := 1                      // CHECK: :[[@LINE]]:3: error: there is no variable 'ned'
end.
