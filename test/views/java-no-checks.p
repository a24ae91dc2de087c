// RUN: %in-new-folder && ppc -emit-java -fno-checks %s -o ProgTrad.java
// RUN: echo 1 | java ProgTrad.java | grep -x 70
program
var a, b : array of integer;
begin
  a := new array of integer [2];
  b := new array of integer [2];
  a[readln()] := 7;
  writeln(a[1], b[1])
end.
