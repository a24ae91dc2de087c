// RUN: %everywhere %s
program
begin
  writeln(readln());
  writeln(readln())
end.
// INPUT: \xEF\xBB\xBF+12\r\n\r\n \t-0034
// OUTPUT: 12
// OUTPUT: -34
// INPUT: 2147483647\r-2147483648\n
// OUTPUT: 2147483647
// OUTPUT: -2147483648
// INPUT: 1\n\n
// OUTPUT: 1
// ERROR: :5: runtime error: readln found the end of the input instead of an integer
// INPUT: 0x10
// ERROR: :4: runtime error: readln found '0x10' instead of an integer
// INPUT: 1,5
// ERROR: :4: runtime error: readln found '1,5' instead of an integer
// INPUT: - 1
// ERROR: :4: runtime error: readln found '-' instead of an integer
// INPUT: 2147483648
// ERROR: :4: runtime error: readln found 2147483648, which does not fit in 32 bits
