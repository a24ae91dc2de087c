// Ties the panes and the reports together. All that they share is a source line, and its routine.

const builds = JSON.parse(document.getElementById("data").textContent);
const [program, graph, folding] = builds.splice(-3);
const byId = (id) => document.getElementById(id);
const TARGETS = [...new Set(builds.map((build) => build.target))];
const LEVELS = [...new Set(builds.map((build) => build.level))];
const isPhone = matchMedia("(max-width: 520px)");

const REPORTS = [
  ...(builds[0].run ? [{ title: "Run", make: runReport }] : []),
  { title: "Rewrites", make: rewritesReport, follows: "line", isBrief: true },
  { title: "Passes", make: passesReport, follows: "routine" },
  { title: "Control flow", make: flowReport, follows: "routine" },
  { title: "Registers", make: registersReport, follows: "routine" },
  { title: "Frames", make: framesReport, follows: "routine" },
  { title: "Call graph", make: graphReport },
  { title: "Folding", make: foldingReport, follows: "line" },
  { title: "Key", make: () => [table(NOTATION)] },
].slice(0, program.isAssembly ? 1 : undefined);

// What the URL keeps.
const state = {
  target: program.target, level: program.level, held: 0, pane: "", row: -1, step: 0, report: REPORTS[0].title, pass: "", size: 15, enlarged: 0, theme: "",
  panes: program.isAssembly ? "assembly" : builds[0].run ? "source,assembly" : "source,upp,optimised,assembly",
};

// What the reports read.
const view = { program, graph, folding, line: 0, routine: program.routines[0].name, goToLine, goToStep, lineOfStep, pickPass };

const panes = [
  new Pane("source", "Source", PASCAL),
  new Pane("upp", "UPP", PASCAL),
  new Pane("ir", "LLVM IR", LLVM),
  new Pane("optimised", "Optimised IR", LLVM),
  new Pane("assembly", "Assembly", ASSEMBLY),
];
const sourcePane = panes[0];
const assemblyPane = panes[panes.length - 1];
const shownPanes = () => panes.filter((pane) => !pane.node.hidden);
const currentReport = () => REPORTS.find((report) => report.title === state.report);
let activePane = sourcePane;
let saving = 0;

// Browsers limit how often the URL may change.
function save() {
  clearTimeout(saving);
  saving = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(state)}`), 100);
}

function restore() {
  for (const [key, value] of new URLSearchParams(location.hash.slice(1)))
    if (key in state) state[key] = typeof state[key] === "number" ? parseInt(value) || 0 : value;
  if (!TARGETS.includes(state.target)) state.target = program.target;
  if (!LEVELS.includes(state.level)) state.level = program.level;
}

// Lines

const routineAt = (line) => program.routines.find(({ first, last }) => line >= first && line <= last);

// The pass after which no copy of the line has a check.
function explainChecks(line) {
  const passes = view.build.passes || [];
  const last = passes.findLastIndex(({ checks }) => checks.includes(line));
  if (last < 0) return "";
  return last + 1 < passes.length ? `The pass ${passes[last + 1].name} removes the last check of line ${line}. ` : `Line ${line} keeps a run-time check. `;
}

// What has code at -O0 is no mere declaration.
function explainLine(line) {
  const hint = state.held ? "Esc or a second click lets the line go." : "Click a line to hold it.";
  const plain = builds.find(({ target, level }) => target === state.target && level === LEVELS[0]);
  const hasCodeSomewhere = [plain, view.build].some((build) => build.ir && build.ir.lines.includes(line));
  if (line === 0 || assemblyPane.lines.includes(line)) return (line ? explainChecks(line) : "") + hint;
  if (hasCodeSomewhere) return `${explainChecks(line)}Line ${line} has no instruction of its own at -O${state.level}: its work was merged into other lines, or was not needed.`;
  if (sourcePane.rewrittenLines.has(line)) return `Line ${line} was folded away.`;
  return `Line ${line} has no code of its own. It may declare, comment, go on from the line before, or never run.`;
}

const revealLine = (pane) => pane.reveal(pane.rowOf(view), 4);

// The pane that the line was picked in does not scroll.
function lightLine(line, origin, row) {
  const callee = routineAt(line);
  const routine = (origin && origin !== sourcePane && origin.routines[row]) || callee?.name;
  const callerLine = callee && routine !== callee.name ? origin.callerLineAt(row, callee) : undefined;
  const isKnown = program.routines.some(({ name }) => name === routine);
  const changed = { line: line !== view.line || callerLine !== view.callerLine, routine: isKnown && routine !== view.routine };
  Object.assign(view, { line, callee, callerLine }, isKnown ? { routine } : {});
  for (const pane of panes) {
    pane.light(line);
    if (pane !== origin && (changed.line || changed.routine)) revealLine(pane);
  }
  byId("routines").value = view.routine;
  byId("status").textContent = explainLine(line);
  if (currentReport() && changed[currentReport().follows]) showReport(state.report);
}

function holdRow(pane, index) {
  const row = Math.max(0, Math.min(index, pane.lines.length - 1));
  for (const other of panes) other.cursor = other === pane ? row : -1;
  Object.assign(state, { held: pane.lines[row] || 0, pane: pane.id, row });
  pane.reveal(row);
  lightLine(state.held, pane, row);
  save();
}

function letGo() {
  Object.assign(state, { held: 0, pane: "", row: -1 });
  CSS.highlights.clear();
  for (const pane of panes) pane.cursor = -1;
  lightLine(0);
  save();
}

function goToLine(line) {
  holdRow(sourcePane, line - 1);
}

function markMatch(pane, row, start, length) {
  const range = new Range();
  const nodes = document.createTreeWalker(pane.sheet.querySelector(".current"), NodeFilter.SHOW_TEXT);
  for (let passed = 0, node; (node = nodes.nextNode()); passed += node.length) {
    if (passed <= start && start < passed + node.length) range.setStart(node, start - passed);
    if (passed < start + length && start + length <= passed + node.length) range.setEnd(node, start + length - passed);
  }
  CSS.highlights.set("match", new Highlight(range));
  byId("status").textContent = `Found in the ${pane.title} pane, at row ${row + 1}. Enter finds the next.`;
}

// From the active pane's cursor, through each pane that is shown, and round again.
function search() {
  const wanted = byId("search").value.toLowerCase();
  const shown = shownPanes();
  const first = Math.max(0, shown.indexOf(activePane));
  for (let turn = 0; wanted && shown.length > 0 && turn <= shown.length; turn++) {
    const pane = shown[(first + turn) % shown.length];
    const row = pane.texts.findIndex((text, index) => (turn > 0 || index > pane.cursor) && text.toLowerCase().includes(wanted));
    if (row < 0) continue;
    holdRow((activePane = pane), row);
    return markMatch(pane, row, pane.texts[row].toLowerCase().indexOf(wanted), wanted.length);
  }
  return (byId("status").textContent = `"${byId("search").value}" is in none of the panes that are shown.`);
}

// The run. A step that ends the program has no row, and keeps that of the step before it.

const rowOfStep = (index) => view.machine.run.steps[Math.max(0, index - (view.machine.run.steps[index].i < 0))].i;

function lineOfStep(index) {
  return assemblyPane.lines[rowOfStep(index)];
}

function goToStep(index) {
  view.machine.goTo(index);
  state.step = view.machine.index;
  assemblyPane.nextRow = rowOfStep(state.step);
  sourcePane.nextRow = lineOfStep(state.step) - 1;
  if (state.report === "Run") holdRow(assemblyPane, assemblyPane.nextRow);
  drawMachine(view);
}

// Controls

function press(group, isPressed) {
  [...byId(group).children].forEach((button, index) => button.setAttribute("aria-pressed", isPressed(index)));
}

function addButtons(group, titles, onPress) {
  byId(group).append(...titles.map((title, index) => element("button", { onclick: () => onPress(index) }, title)));
}

// A title that no report has hides them all.
function showReport(title) {
  state.report = title;
  const report = currentReport();
  view.pass = state.pass;
  press("report-buttons", (index) => REPORTS[index] === report);
  byId("report").hidden = !report;
  byId("report").className = title === "Run" ? "run" : report && report.isBrief ? "brief" : "";
  byId("report").replaceChildren(...(report ? report.make(view) : []));
  save();
}

function pickPass(name) {
  state.pass = name;
  showReport(state.report);
  byId("pass").focus();
}

function showBuild(change) {
  const isOther = Object.entries(change).some(([key, value]) => state[key] !== value);
  if (view.build && !isOther) return;
  Object.assign(state, change, isOther ? { step: 0, pane: "", row: -1 } : {});
  const build = (view.build = builds.find(({ target, level }) => target === state.target && level === state.level));
  press("target-buttons", (index) => TARGETS[index] === state.target);
  press("level-buttons", (index) => LEVELS[index] === state.level);
  sourcePane.rewrittenLines = new Set((build.rewrites || []).map((rewrite) => rewrite.line));
  for (const pane of panes.slice(1)) if (build[pane.id]) pane.show(build[pane.id], build.level ? `${build.target} -O${build.level}` : build.target);
  if (build.run) {
    view.machine = new Machine(build.run);
    view.moves = runMoves(view.machine, (index) => lineOfStep(index) || -rowOfStep(index));
    goToStep(state.step);
  }
  showReport(state.report);
  lightLine(view.line);
  panes.forEach(revealLine);
}

function showPanes(ids) {
  const shown = isPhone.matches ? ids.slice(0, 1) : ids;
  state.panes = ids.join();
  for (const pane of panes) pane.node.hidden = !shown.includes(pane.id);
  for (const pane of panes) pane.node.nextSibling.hidden = pane.node.hidden || pane === shownPanes().pop();
  press("pane-buttons", (index) => !panes[index].node.hidden);
  if (activePane.node.hidden) activePane = shownPanes()[0] || sourcePane;
  panes.forEach(revealLine);
  save();
}

function togglePane({ id, node }) {
  const others = state.panes.split(",").filter((other) => other && other !== id);
  showPanes(isPhone.matches || node.hidden ? [id, ...others] : others);
}

function restyle(change) {
  Object.assign(state, change);
  state.size = Math.max(9, Math.min(40, state.size));
  const { style } = document.documentElement;
  style.setProperty("--size", `${state.size}px`);
  style.setProperty("--row", `${Math.round(state.size * 1.4)}px`);
  style.colorScheme = state.theme;
  document.body.classList.toggle("enlarged", state.enlarged > 0);
  byId("enlarge").setAttribute("aria-pressed", state.enlarged > 0);
  for (const pane of panes) pane.reveal(pane.cursor >= 0 ? pane.cursor : pane.rowOf(view));
  save();
}

function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  restyle({ theme: (state.theme || system) === "dark" ? "light" : "dark" });
}

// A pane with no cursor starts from the lit line.
const cursorOf = (pane) => (pane.cursor >= 0 ? pane.cursor : pane.rowOf(view));
const moveRow = (change) => holdRow(activePane, cursorOf(activePane) + change);
const pageLength = () => Math.floor(activePane.scroller.clientHeight / rowHeight());

function movePane(change, event) {
  const shown = shownPanes();
  if (event.shiftKey || shown.length === 0) return activePane.scroller.scrollBy(change * 4 * state.size, 0);
  activePane = shown[(shown.indexOf(activePane) + change + shown.length) % shown.length];
  activePane.scroller.focus({ preventScroll: true });
  return cursorOf(activePane) >= 0 && moveRow(0);
}

function nextLitRun() {
  const { lines } = activePane;
  const row = activePane.findNext((index) => lines[index] === view.line && lines[index - 1] !== view.line);
  if (row >= 0 && view.line > 0) holdRow(activePane, row);
}

const KEYS = {
  ArrowDown: () => moveRow(1),
  ArrowUp: () => moveRow(-1),
  PageDown: () => moveRow(pageLength()),
  PageUp: () => moveRow(-pageLength()),
  Home: () => moveRow(-Infinity),
  End: () => moveRow(Infinity),
  ArrowRight: (event) => movePane(1, event),
  ArrowLeft: (event) => movePane(-1, event),
  Escape: letGo,
  n: nextLitRun,
  ...Object.fromEntries(LEVELS.map((level) => [level, () => showBuild({ level })])),
  m: () => showBuild({ target: TARGETS[0] }),
  x: () => showBuild({ target: TARGETS.at(-1) }),
  r: () => showReport((REPORTS[REPORTS.indexOf(currentReport()) + 1] || { title: "" }).title),
  e: () => restyle({ enlarged: 1 - Math.sign(state.enlarged) }),
  t: toggleTheme,
  "/": () => byId("search").select(),
  "+": () => restyle({ size: state.size + 1 }),
  "-": () => restyle({ size: state.size - 1 }),
};

function handleKey(event) {
  const { key, target } = event;
  if (target === byId("search")) return key === "Enter" ? search() : key === "Escape" && activePane.scroller.focus();
  if (key === "a" && (event.ctrlKey || event.metaKey) && target === activePane.scroller) {
    event.preventDefault();
    return getSelection().selectAllChildren(activePane.sheet);
  }
  const isOwn = key !== "Escape" && (target.tagName === "SELECT" || (key.length > 1 && byId("report").contains(target)));
  const move = (view.moves || []).find(([own]) => own === key);
  if ((!KEYS[key] && !move) || isOwn || event.metaKey || event.ctrlKey !== event.altKey) return false;
  event.preventDefault();
  return move ? goToStep(move[2]()) : KEYS[key](event);
}

function addSplitter(pane) {
  const splitter = element("div", { className: "splitter" });
  splitter.addEventListener("pointerdown", (event) => splitter.setPointerCapture(event.pointerId));
  splitter.addEventListener("pointermove", (event) => {
    if (!splitter.hasPointerCapture(event.pointerId)) return;
    const shown = shownPanes();
    const widths = shown.map(({ node }) => node.offsetWidth);
    const [index, mean] = [shown.indexOf(pane), byId("panes").offsetWidth / shown.length];
    const change = Math.max(60 - widths[index], Math.min(event.clientX - pane.node.getBoundingClientRect().right, widths[index + 1] - 60));
    shown.forEach(({ node }, other) => (node.style.flexGrow = (widths[other] + change * ((other === index) - (other === index + 1))) / mean));
  });
  return splitter;
}

// A swipe or a drag over text is no click.
function addPane(pane) {
  byId("panes").append(pane.node, addSplitter(pane));
  pane.scroller.addEventListener("focus", () => (activePane = pane));
  pane.sheet.addEventListener("click", (event) => {
    if (!getSelection().isCollapsed) return;
    if (pane.rowAt(event) === pane.cursor) letGo();
    else holdRow(pane, pane.rowAt(event));
  });
  pane.sheet.addEventListener("pointermove", (event) => {
    const row = pane.rowAt(event);
    if (!state.held && event.pointerType === "mouse" && event.buttons === 0 && pane.lines[row] > 0) lightLine(pane.lines[row], pane, row);
  });
}

function addControls() {
  addButtons("pane-buttons", panes.map((pane) => pane.title), (index) => togglePane(panes[index]));
  addButtons("target-buttons", TARGETS, (index) => showBuild({ target: TARGETS[index] }));
  addButtons("level-buttons", LEVELS.map((level) => `-O${level}`), (index) => showBuild({ level: LEVELS[index] }));
  addButtons("report-buttons", REPORTS.map((report) => report.title), (index) => showReport(REPORTS[index] === currentReport() ? "" : REPORTS[index].title));
  byId("routines").append(...program.routines.map(({ name }) => element("option", { value: name }, name === "_main" ? "main block" : name)));
  byId("routines").onchange = () => goToLine(program.routines[byId("routines").selectedIndex].first);
  for (const [id, key] of [["smaller", "-"], ["larger", "+"], ["theme", "t"], ["enlarge", "e"]]) byId(id).onclick = KEYS[key];
  for (const id of ["routines", "target-buttons", "level-buttons", "pane-buttons"]) byId(id).hidden = Boolean(program.isAssembly);
  document.addEventListener("keydown", handleKey);
  isPhone.addEventListener("change", () => showPanes(state.panes.split(",")));
}

function start() {
  const sourceLines = program.source.split("\n").map((_, index) => index + 1);
  restore();
  const { held, pane, row } = state;
  document.title = `${program.name} - ppc`;
  byId("name").textContent = program.name;
  document.documentElement.style.setProperty("--digits", String(program.routines.at(-1).last).length);
  panes.forEach(addPane);
  addControls();
  sourcePane.show({ text: program.source, lines: sourceLines });
  showPanes(state.panes.split(","));
  restyle({});
  showBuild({});
  const origin = panes.find(({ id }) => id === pane);
  if (state.report === "Run") return;
  if (origin && row >= 0) holdRow((activePane = origin), row);
  else if (held > 0) goToLine(held);
}

start();
