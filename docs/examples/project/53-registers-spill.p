{ More live variables than registers, across a call. }
program
function same (n : integer) : integer;
begin
  same := n
end;
function mix (n : integer) : integer;
var a, b, c, d, e, f, g, h, i, j, k, l, m, o, p, q, r, s, t, u : integer;
begin
  a := n * 2; b := n * 3; c := n * 4; d := n * 5; e := n * 6;
  f := n * 7; g := n * 8; h := n * 9; i := n * 10; j := n * 11;
  k := n * 12; l := n * 13; m := n * 14; o := n * 15; p := n * 16;
  q := n * 17; r := n * 18; s := n * 19; t := n * 20; u := n * 21;
  n := same(n);
  mix := a - b + c - d + e - f + g - h + i - j + k - l + m - o + p - q + r - s + t - u + n
end;
begin
  writeln(mix(readln()))
end.
