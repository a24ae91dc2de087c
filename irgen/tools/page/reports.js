// The reports on folding, frames and calls, and the key to the notation. Each returns its nodes.

const NOTATION = [
  ["UPP", "Untyped Pseudo-Pascal: the source without its types, in which an element is an address in memory"],
  ["e[4]", "The memory at address e plus 4 bytes. An array's length is at [-4]."],
  ["e[0]?  a /? b", "The same, with a run-time check of the index or the divisor"],
  ["(3 +)e  (<< 2)e  (< 5)e", "e + 3, e times 4, and e < 5: each is one instruction with a constant in it"],
  ["global(8)", "The global at byte 8 of the globals' area; the top of the UPP names each"],
  ["alloc(n)", "A new array of n bytes"],
  ["i.next  i.last", "Temporaries of a for loop on i"],
  ["valid e[0]", "A check that is made once, before a loop"],
  ["a mod? b   a +! b", "A remainder whose divisor is checked, and a sum that is known not to wrap around"],
  ["e[0 byte]  e[0 char]", "An element of an array of booleans, and of bytes"],
  ["plus(a, c)  times(c, a)", "In a rule: a plus a constant, and a times a constant, however either is written"],
  ["fits(k)  pure(e)", "In a rule: the constant fits in an instruction; the expression has no effect and cannot fail"],
  ["Click, Esc", "Hold a line, and let it go"],
  ["\u2191 \u2193 \u2190 \u2192  n", "Another line, another pane, the next lit rows"],
  ["Shift \u2190 \u2192", "Scroll sideways"],
  ["0 g 1 2  m x", "Level; MIPS or x86"],
  ["r  e  /  t  + -", "Next report, enlarge it, search, theme, text size"],
  [". ,   > <   ] [", "In a run: one instruction, one line, or over a call; forward or back"],
  ["b  c v", "Set or clear a breakpoint; continue to the next one, forward or back"],
  ["Esc, i   Ctrl Enter", "Where there is an editor: leave it, and go back to it; check or prove"],
];
const ONLY_PP = "This report is for a source in Pseudo-Pascal.";
const BUILT_IN_RULES = {
  constant: "computes on constants",
  displacement: "moves a constant of the index into the address",
  "if-constant": "keeps only the arm that runs",
  "while-false": "drops a loop that never runs",
};

function table(rows, className = "") {
  const cell = (content) => (content instanceof Node ? content : element("td", {}, String(content)));
  return element("table", { className }, ...rows.map((cells) => element("tr", {}, ...cells.map(cell))));
}

const note = (text) => element("p", { className: "comment" }, text);

function rewritesReport(view) {
  const rewrites = (view.build.rewrites || []).filter((rewrite) => rewrite.line === view.line);
  if (view.line === 0) return [note("Point at a line. Those with an underlined number were rewritten.")];
  if (rewrites.length === 0) return [note(`The folder leaves line ${view.line} as it is.`)];
  const named = (text) => text.replace(/global\((\d+)\)/g, (whole, offset) => view.program.globals[offset / view.build.word] || whole);
  return [table(rewrites.slice(0, LONGEST_ROW).map(({ line, column, rule, text }) => [
    element("td", { className: "comment" }, `${line}:${column}`),
    element("td", { className: "keyword" }, rule),
    named(text),
    element("td", { className: "comment" }, BUILT_IN_RULES[rule] || `as in ${view.program.rules[rule].replace(/ +/g, " ")}`),
  ]))];
}

function foldingReport({ folding, graph, line }) {
  if (!graph) return [note(ONLY_PP)];
  if (!folding) return [note("The program is too long for this report. Run ppc -compare-folding.")];
  const own = folding.lines[line] ? `Line ${line}\n${folding.lines[line]}` : line ? `Line ${line} has no operator to fold.` : "Point at a line.";
  return [element("pre", { id: "folded", className: "scrolls" }, own), element("pre", { className: "scrolls" }, folding.text)];
}

function framesReport(view) {
  const rows = view.build.frames.text.split("\n");
  const routines = routinesOf(view.build.frames.routines, rows.length);
  return [element("pre", {}, rows.filter((_, row) => routines[row] === view.routine).join("\n")), note(rows[0])];
}

// Graphviz gives each routine's node the id "line-N".
function graphReport(view) {
  if (!view.graph) return [note(ONLY_PP)];
  if (!view.graph.picture) return [element("pre", {}, view.graph.text)];
  const picture = new DOMParser().parseFromString(view.graph.picture, "image/svg+xml").documentElement;
  for (const node of picture.querySelectorAll(".node"))
    node.addEventListener("click", () => view.goToLine(parseInt(node.id.slice("line-".length))));
  picture.style.maxWidth = `min(100%, ${picture.getAttribute("width")})`;
  const legend = note("The calls as the source has them, before any is inlined. Orange with a double border: "
    + "recursive. Dashed: never called. Click a routine to go to it.");
  legend.style.flex = "0 1 28ch";
  return [element("div", { className: "picture" }, picture), legend];
}
