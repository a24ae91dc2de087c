// RUN: ppc -w -fsyntax-only -Rfold %s 2>&1 | FileCheck %s --implicit-check-not=remark
program
procedure p (x : integer);
begin
  x := (x + 1) * 4;
  // CHECK: report.p:[[@LINE-1]]:11: remark: add-immediate: x + 1 => (1 +)x
  // CHECK: report.p:[[@LINE-2]]:16: remark: multiply-distribute: (1 +)x * 4 => (4 +)(<< 2)x
  for x := 1 to 3 do write(x);
  x := x / x / x / x / x / x / x / x / x / x + 0
  // CHECK: remark: add-zero: ... /? x {{.*}} + 0 => ... /? x
end;
begin end.
