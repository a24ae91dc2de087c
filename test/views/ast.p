// RUN: ppc -w -emit-ast %s | %python -m json.tool --compact | FileCheck %s
program named;
var a : array of boolean; i : integer;
function f (n : integer) : boolean; external;
begin
  a := new array of boolean [-i + 1];
  for i := 2 downto 1 do while not a[i] do if f(i) then writeln('"é\', true)
end.
// CHECK:      {"kind":"program","name":"named","constants":[],"globals":[{"kind":"declaration",
// CHECK-SAME: "name":"a","type":"array of boolean"}
// CHECK-SAME: "kind":"function",{{.*}}"result":"boolean","constants":[],"locals":[],"body":null}
// CHECK-SAME: "kind":"assign","range":{"line":6,"column":3,"end_line":6,"end_column":37}
// CHECK-SAME: "kind":"new"{{.*}}"operator":"+"{{.*}}"operator":"-"{{[^}]*[}]}},"name":"i","scope":"global","type":"integer"
// CHECK-SAME: "kind":"for"{{.*}}"step":-1{{.*}}"kind":"while"{{.*}}"kind":"index"{{.*}}"kind":"if"
// CHECK-SAME: "name":"writeln","builtin":true{{.*}}"value":"\"\u00e9\\","type":"string"
// CHECK-SAME: "else":null
