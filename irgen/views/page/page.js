// Ties the panes and the reports together. All that they share is a source line.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const state = { level: data.level, line: 0, selectedLine: 0, report: 0, size: 15 };

const panes = [
  new Pane("source", "Source", PASCAL),
  new Pane("upp", "UPP", PASCAL),
  new Pane("ir", "LLVM IR", LLVM),
  new Pane("optimised", "Optimised IR", LLVM),
  new Pane("mips", "MIPS", ASSEMBLY),
  new Pane("x86", "x86", ASSEMBLY),
];
const [sourcePane] = panes;
let activePane = sourcePane;

// Lines

const drawPanes = () => panes.forEach((pane) => pane.draw());
const revealLine = (pane) => state.line > 0 && pane.reveal(pane.lines.indexOf(state.line), 4);

function lightLine(line, origin) {
  if (line !== state.line) {
    state.line = line;
    panes.filter((pane) => pane !== origin).forEach(revealLine);
    panes.forEach((pane) => pane.light(line));
    if (REPORTS[state.report]?.followsLine) showReport(state.report);
  }
  drawPanes();
}

function selectRow(pane, index) {
  const row = Math.max(0, Math.min(index, pane.lines.length - 1));
  for (const other of panes) other.cursor = other === pane ? row : -1;
  state.selectedLine = pane.lines[row];
  pane.reveal(row);
  lightLine(state.selectedLine, pane);
}

// Reports

function rewritesReport() {
  const rewrites = data.rewrites.filter((rewrite) => rewrite.line === state.line);
  if (state.line === 0) return ["Point at a line. Those with an underlined number were rewritten."];
  if (rewrites.length === 0) return [`The folder leaves line ${state.line} as it is.`];
  const rows = rewrites.slice(0, LONGEST_ROW).map(({ line, column, rule, text }) =>
    element("tr", {},
      element("td", { className: "comment" }, `${line}:${column}`),
      element("td", { className: "keyword" }, rule),
      element("td", {}, text)));
  return [element("table", {}, ...rows)];
}

// Graphviz gives each routine's node the id "line-N".
function graphReport() {
  if (!data.graphPicture) return [element("pre", {}, data.graphText)];
  const picture = new DOMParser().parseFromString(data.graphPicture, "image/svg+xml").documentElement;
  for (const node of picture.querySelectorAll(".node"))
    node.addEventListener("click", () => selectRow(sourcePane, parseInt(node.id.slice(5)) - 1));
  return [picture];
}

const REPORTS = [
  { title: "Rewrites", build: rewritesReport, followsLine: true },
  { title: "Folding comparison", build: () => [element("pre", {}, data.folding)] },
  { title: "Frames", build: () => data.levels[state.level].frames.map((text) => element("pre", {}, text)) },
  { title: "Call graph", build: graphReport },
];

// An index past the last report hides them all.
function showReport(index) {
  const report = REPORTS[index];
  state.report = index;
  press(byId("report-buttons"), index);
  byId("report").hidden = !report;
  byId("report").classList.toggle("brief", Boolean(report?.followsLine));
  byId("report").replaceChildren(...(report?.build() ?? []));
}

// Controls

function press(group, index) {
  [...group.children].forEach((button, other) => (button.ariaPressed = other === index));
}

function addButtons(group, titles, onPress) {
  byId(group).append(...titles.map((title, index) => element("button", { onclick: () => onPress(index) }, title)));
}

function showLevel(level) {
  state.level = level;
  press(byId("level-buttons"), level);
  for (const pane of panes.slice(1)) {
    pane.show(data.levels[level][pane.id]);
    revealLine(pane);
  }
  drawPanes();
  showReport(state.report);
}

function showPane(index, isShown) {
  const pane = panes[index];
  pane.node.hidden = !isShown;
  byId("pane-buttons").children[index].ariaPressed = isShown;
  pane.draw(); // gives it its height, so that it can scroll
  revealLine(pane);
  pane.draw();
}

function resize(change) {
  state.size = Math.max(9, Math.min(40, state.size + change));
  document.documentElement.style.setProperty("--size", `${state.size}px`);
  document.documentElement.style.setProperty("--row", `${Math.round(state.size * 1.4)}px`);
  drawPanes();
}

function toggleTheme() {
  const style = document.documentElement.style;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
}

function movePane(change) {
  const shown = panes.filter((pane) => !pane.node.hidden);
  const next = shown.at((shown.indexOf(activePane) + change) % shown.length);
  next?.scroller.focus();
  activePane = next ?? activePane;
  if (next?.lines.includes(state.line) && state.line > 0) selectRow(next, next.lines.indexOf(state.line));
}

const pageLength = () => Math.floor(activePane.scroller.clientHeight / rowHeight());
const moveRow = (change) => selectRow(activePane, activePane.cursor + change);

const KEYS = {
  ArrowDown: () => moveRow(1),
  ArrowUp: () => moveRow(-1),
  PageDown: () => moveRow(pageLength()),
  PageUp: () => moveRow(-pageLength()),
  Home: () => moveRow(-Infinity),
  End: () => moveRow(Infinity),
  ArrowRight: () => movePane(1),
  ArrowLeft: () => movePane(-1),
  n: () => selectRow(activePane, activePane.nextMatch()),
  0: () => showLevel(0),
  g: () => showLevel(1),
  1: () => showLevel(2),
  2: () => showLevel(3),
  r: () => showReport((state.report + 1) % (REPORTS.length + 1)),
  t: toggleTheme,
  "+": () => resize(1),
  "-": () => resize(-1),
};

function handleKey(event) {
  const scrollsReport = event.target === byId("report") && event.key.length > 1;
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey || scrollsReport) return;
  event.preventDefault();
  KEYS[event.key]();
}

function addPane(pane) {
  byId("panes").append(pane.node);
  pane.scroller.addEventListener("focus", () => (activePane = pane));
  pane.sheet.addEventListener("pointerdown", (event) => selectRow(pane, pane.rowAt(event)));
  pane.sheet.addEventListener("pointermove", (event) => {
    const line = pane.lines[pane.rowAt(event)];
    if (line > 0 && line !== state.line && event.buttons === 0) lightLine(line, pane);
  });
}

function start() {
  const sourceLines = data.source.split("\n").map((_, index) => index + 1);
  document.title = `${data.name} - ppc`;
  byId("name").textContent = data.name;
  document.documentElement.style.setProperty("--digits", String(sourceLines.length).length);
  panes.forEach(addPane);
  byId("panes").addEventListener("pointerleave", () => state.selectedLine && lightLine(state.selectedLine));
  sourcePane.rewrittenLines = new Set(data.rewrites.map((rewrite) => rewrite.line));
  sourcePane.show({ text: data.source, lines: sourceLines });

  addButtons("pane-buttons", panes.map((pane) => pane.title), (index) => showPane(index, panes[index].node.hidden));
  addButtons("level-buttons", data.levels.map((level) => `-O${level.name}`), showLevel);
  addButtons("report-buttons", REPORTS.map((report) => report.title),
    (index) => showReport(index === state.report ? REPORTS.length : index));
  byId("smaller").onclick = () => resize(-1);
  byId("larger").onclick = () => resize(1);
  byId("theme").onclick = toggleTheme;
  document.addEventListener("keydown", handleKey);

  showLevel(state.level);
  const shown = ["source", "upp", "optimised", data.target.startsWith("x86") ? "x86" : "mips"];
  panes.forEach((pane, index) => showPane(index, shown.includes(pane.id)));
}

start();
