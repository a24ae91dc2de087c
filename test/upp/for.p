// RUN: ppc -w -dupp %s | FileCheck %s --match-full-lines
program
procedure p (n : integer);
var i : integer;
begin
  for i := 1 to 10 do write(i);
  // CHECK:      i.next := 1;
  // CHECK-NEXT: while (< 11)i.next do
  // CHECK-NEXT: begin
  // CHECK-NEXT:   i := i.next;
  // CHECK-NEXT:   write(i);
  // CHECK-NEXT:   i.next := (1 +)i.next
  // CHECK-NEXT: end;
  for i := n downto n - 5 do write(i)
  // CHECK-NEXT: i.next := n;
  // CHECK-NEXT: i.last := (-5 +)n;
  // CHECK-NEXT: i.more := i.next >= i.last;
  // CHECK-NEXT: while i.more do
  // CHECK:        i.more := i.next > i.last;
  // CHECK-NEXT:   i.next := (-1 +)i.next
end;
begin end.
