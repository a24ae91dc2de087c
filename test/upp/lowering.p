// RUN: ppc -w -dupp %s | FileCheck %s --match-full-lines
program
var n : integer; flags : array of boolean; rows : array of array of integer;
// CHECK: { global(8) is flags }

function f (x : integer) : integer;
var r : array of integer; b : boolean;
begin end;
// CHECK-LABEL: function f (x);
// CHECK-NEXT:  var r, b;
// CHECK-NEXT:  begin
// CHECK-NEXT:    f := 0;
// CHECK-NEXT:    r := nil;
// CHECK-NEXT:    b := false

procedure c (x : integer); external;
// CHECK: procedure c (x); external;

begin                                     // CHECK-LABEL: procedure _main ();
  rows := new array of array of integer [n]; // CHECK: global(16) := alloc((<< 3)global(0), nil);
  rows[0] := new array of integer [5];    // CHECK-NEXT: global(16)[0]? := alloc(20);
  flags[n] := true;                       // CHECK-NEXT: (global(8) + global(0))[0 byte]? := true;
  n := length(flags) / n;                 // CHECK-NEXT: global(0) := global(8)[-4] /? global(0);
  readln(n);                              // CHECK-NEXT: global(0) := readln();
  writechar(readchar());                  // CHECK-NEXT: writechar(readchar());
  writeln('n = ', n);                     // CHECK-NEXT: write('n = ');
                                          // CHECK-NEXT: writeln(global(0));
  writeln(n = 1)                          // CHECK-NEXT: if global(0) = 1 then
end.                                      // CHECK-NEXT: writeln('true')
