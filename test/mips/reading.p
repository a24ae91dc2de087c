// A program that reads in a loop gets the quick reader, which leaves odd input to the full one.
// RUN: ppc -target mips %s -o - | grep 'jal.ppc_read_digits'
// RUN: %everywhere %s
program
var i : integer;
begin for i := 1 to 9 do writeln(readln()) end.
// INPUT: 1 22   999999999 1000000000 2147483647 -5 +6 007 12x
// OUTPUT: 1
// OUTPUT: 22
// OUTPUT: 999999999
// OUTPUT: 1000000000
// OUTPUT: 2147483647
// OUTPUT: -5
// OUTPUT: 6
// OUTPUT: 7
// ERROR: reading.p:6: runtime error: readln found '12x' instead of an integer
