// RUN: env TERM=xterm not %terminal ppc -fsyntax-only %s | FileCheck %s --check-prefix=COLOUR
// RUN: env TERM=xterm NO_COLOR=1 not %terminal ppc -fsyntax-only %s | FileCheck %s --check-prefix=PLAIN
// RUN: env TERM=xterm not ppc -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=PLAIN
program begin writeln(nothing) end.
// COLOUR: <escape>[1;31merror:<escape>[0m
// COLOUR: <escape>[1;32m^~~~~~~<escape>[0m
// PLAIN: colour.p:4:23: error: there is no variable 'nothing'
// PLAIN: {{\| +}}^~~~~~~{{$}}
