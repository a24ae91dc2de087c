// RUN: %everywhere %s --without ipp iupp
// Under ASan, so deep a stack also draws a warning.
// RUN: for way in -ipp -iupp '-run -Og -target '{mips-linux,aarch64}; do ppc $way %s 2>&1 || echo "status $?"; done | FileCheck %s
program
procedure sink (n : integer);
begin
  if n <> -1 then sink(n + 1);
  writeln(n)
end;
begin
  writeln('before');
  sink(0)
end.
// OUTPUT: before
// ERROR: runtime error: stack overflow
// CHECK-COUNT-3: {{^runtime error: stack overflow[[:space:]]+in .* times.[[:space:]]+in the main block.*[[:space:]]+status 2$}}
