// RUN: ppc -w -emit-callgraph %s > %t.dot && FileCheck %s --implicit-check-not='->' < %t.dot
// RUN: ppc -w -emit-callgraph %s -o %t.svg && grep '>main block</text>' %t.svg
// RUN: ppc -w -emit-callgraph %s -o %t.png && head -c 4 %t.png | grep PNG
// RUN: ppc -w -emit-callgraph %s -o %t.pdf && head -c 4 %t.pdf | grep PDF
program
var a : array of integer;
function node (n : integer) : integer; begin node := edge(n) end;
function edge (n : integer) : integer; begin if node(n) = node(1) then edge := 1 end;
function main (n : integer) : integer; begin main := n end;
procedure unused (); begin writeln(main(0)) end;
begin a[main(edge(0))] := 1 end.
// CHECK:      "node" [{{.*}}peripheries=2];
// CHECK-NEXT: "edge" [{{.*}}peripheries=2];
// CHECK-NEXT: "main" [id="line-9"];
// CHECK-NEXT: "unused" [{{.*}}dashed
// CHECK-NEXT: "main block" [
// CHECK-NEXT: "node" -> "edge" [color=
// CHECK-NEXT: "edge" -> "node" [color=
// CHECK-NEXT: "unused" -> "main";
// CHECK-NEXT: "main block" -> "edge";
// CHECK-NEXT: "main block" -> "main";
