{ Works out the due dates of random orders, skipping weekends, fixed holidays and Easter. }
program
var orders, longest, seed, day, month, year, elapsed, fridays, sum, order, i : integer;
    dueInMonth : array of integer;

function rand (limit : integer) : integer;
begin
  seed := (seed * 1093 + 18257) mod 86436;
  rand := seed mod limit
end;

function isLeap (y : integer) : boolean;
begin
  isLeap := (y mod 4 = 0) and ((y mod 100 <> 0) or (y mod 400 = 0))
end;

function daysIn (m, y : integer) : integer;
begin
  if m = 2 then
  begin
    if isLeap(y) then daysIn := 29 else daysIn := 28
  end
  else if (m = 4) or (m = 6) or (m = 9) or (m = 11) then daysIn := 30
  else daysIn := 31
end;

{ Days since the start of year 1; a multiple of 7 is a Sunday. }
function dayNumber (d, m, y : integer) : integer;
var k, n : integer;
begin
  n := (y - 1) * 365 + (y - 1) div 4 - (y - 1) div 100 + (y - 1) div 400;
  for k := 1 to m - 1 do n := n + daysIn(k, y);
  dayNumber := n + d
end;

function easter (y : integer) : integer;
var golden, century, rest, moon, sunday, n : integer;
begin
  golden := y mod 19; century := y div 100; rest := y mod 100;
  n := (century - (century + 8) div 25 + 1) div 3;
  moon := (19 * golden + century - century div 4 - n + 15) mod 30;
  sunday := (32 + 2 * (century mod 4) + 2 * (rest div 4) - moon - rest mod 4) mod 7;
  n := moon + sunday - 7 * ((golden + 11 * moon + 22 * sunday) div 451) + 114;
  easter := dayNumber(n mod 31 + 1, n div 31, y)
end;

function isHoliday (today : integer) : boolean;
var feast : integer;
begin
  if (month = 3) or (month = 4) then
  begin
    feast := easter(year);
    isHoliday := (today = feast - 2) or (today = feast + 1)
  end
  else if month = 12 then isHoliday := (day = 25) or (day = 26)
  else isHoliday := (day = 1) and ((month = 1) or (month = 5))
end;

procedure nextDay ();
begin
  day := day + 1;
  if day > daysIn(month, year) then
  begin
    day := 1; month := month mod 12 + 1;
    if month = 1 then year := year + 1
  end
end;

procedure advance (needed : integer);
var today, weekday : integer;
begin
  today := dayNumber(day, month, year);
  while needed > 0 do
  begin
    nextDay();
    today := today + 1; elapsed := elapsed + 1;
    weekday := today mod 7;
    if (weekday <> 0) and (weekday <> 6) and not isHoliday(today) then needed := needed - 1
  end;
  if today mod 7 = 5 then fridays := fridays + 1
end;

begin
  orders := readln(); longest := readln(); seed := readln();
  dueInMonth := new array of integer [13];
  for order := 1 to orders do
  begin
    year := 1900 + rand(301);
    month := 1 + rand(1201) mod 12;
    day := 1 + rand(daysIn(month, year));
    advance(1 + rand(longest));
    dueInMonth[month] := dueInMonth[month] + 1;
    sum := sum * 31 + (year * 10000 + month * 100 + day)
  end;
  for i := 1 to 12 do sum := sum * 31 + dueInMonth[i];
  writeln(elapsed); writeln(fridays); writeln(sum)
end.
