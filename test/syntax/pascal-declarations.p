// RUN: not ppc -fsyntax-only %s %only-these
program p(input, output);         // CHECK: :[[@LINE]]:10: error: a program's heading lists no files
uses crt;                         // CHECK: :[[@LINE]]:1: error: there are no units
const size = 10;
  other = 3;
type row = integer;               // CHECK: :[[@LINE]]:1: error: there are no type declarations
var
  a : array [1..10] of integer;   // CHECK: :[[@LINE]]:13: error: an array type has no bounds; declare
  r : real;                       // CHECK: :[[@LINE]]:7: error: there is no type 'real'; the types are
var x : row;                      // CHECK: :[[@LINE]]:1: error: one 'var' serves for all the variables
procedure swap (var m : integer); // CHECK: :[[@LINE]]:17: error: there are no 'var' parameters
begin m := size end;
procedure fixed (const m : integer); // CHECK: :[[@LINE]]:18: error: there are no 'const' parameters
  y, z : integer;                 // CHECK: :[[@LINE]]:3: error: declarations of variables start with the word 'var'
begin y := m end;
procedure bare;                   // CHECK: :[[@LINE]]:15: error: a routine with no parameters still needs '()'
begin end;
procedure two (m : integer, n : integer); // CHECK: :[[@LINE]]:27: error: write ';' between parameters
begin end;
function untyped (n : integer);   // CHECK: :[[@LINE]]:31: error: a function needs a result type
begin end;
procedure later (); forward;      // CHECK: :[[@LINE]]:21: error: all routines see each other, in any order
procedure later (); begin end;
begin
  a[1] := other;
  r := x
end.
