// Ties the panes and the reports together. All that they share is a source line, and its routine.

const byId = (id) => document.getElementById(id);
const isPhone = matchMedia("(max-width: 520px)");
const LAST_STEP = -1;

const hasSource = ({ program }) => !program.isAssembly;
const REPORTS = [
  { title: "Run", make: runReport, applies: ({ build }) => Boolean(build.run || build.willRun) },
  { title: "Rewrites", make: rewritesReport, applies: hasSource, follows: "line", isBrief: true },
  { title: "Passes", make: passesReport, applies: hasSource, follows: "routine", needsDetails: true },
  { title: "Control flow", make: flowReport, applies: hasSource, follows: "routine", needsDetails: true },
  { title: "Registers", make: registersReport, applies: hasSource, follows: "routine", needsDetails: true },
  { title: "Frames", make: framesReport, applies: hasSource, follows: "routine" },
  { title: "Call graph", make: graphReport, applies: hasSource, needsDetails: true },
  { title: "Folding", make: foldingReport, applies: hasSource, follows: "line", needsDetails: true },
  { title: "Key", make: () => [table(NOTATION)], applies: () => true },
];

// What the URL keeps.
const state = {
  target: "", level: "", panes: "", report: "", held: 0, pane: "", row: -1, step: 0, pass: "", size: 15, enlarged: 0, theme: "",
};

// Where the page's data comes from: its `targets` and `levels`. A server's page also has an `editor`,
// which is its source pane, and can `ask` for another build and `runLonger`.
const host = {};

// What the reports read.
const view = { builds: [], line: 0, routine: "", host, goToLine, goToStep, lineOfStep, pickPass, toggleBreakpoint };

const panes = [new Pane("upp", "UPP", PASCAL), new Pane("ir", "LLVM IR", LLVM), new Pane("optimised", "Optimised IR", LLVM), new Pane("assembly", "Assembly", ASSEMBLY)];
const assemblyPane = panes.at(-1);
const shownPanes = () => panes.filter((pane) => !pane.node.hidden);
const offeredReports = () => REPORTS.filter((report) => view.build && report.applies(view));
const currentReport = () => offeredReports().find((report) => report.title === state.report);
let sourcePane;
let activePane;
let saving = 0;

// Browsers limit how often the URL may change.
function save() {
  clearTimeout(saving);
  saving = setTimeout(() => history.replaceState(null, "", `#${new URLSearchParams(state)}`), 100);
}

function restore(defaults) {
  Object.assign(state, defaults);
  for (const [key, value] of new URLSearchParams(location.hash.slice(1)))
    if (key in state) state[key] = typeof state[key] === "number" ? parseInt(value) || 0 : value;
  if (!host.targets.includes(state.target)) state.target = defaults.target;
  if (!host.levels.includes(state.level)) state.level = defaults.level;
}

// Lines

const routineAt = (line) => view.program.routines.find(({ first, last }) => line >= first && line <= last);

// The pass after which no copy of the line has a check.
function explainChecks(line) {
  const passes = view.build.passes || [];
  const last = passes.findLastIndex(({ checks }) => checks.includes(line));
  if (last < 0) return "";
  return last + 1 < passes.length ? `The pass ${passes[last + 1].name} removes the last check of line ${line}. ` : `Line ${line} keeps a run-time check. `;
}

// What has code at -O0 is no mere declaration.
function explainLine(line) {
  const hint = state.held ? "Esc or a second click lets the line go." : host.editor ? "Esc leaves the editor, and i goes back to it." : "Click a line to hold it.";
  const plain = view.builds.find(({ target, level }) => target === state.target && level === "0");
  const hasCodeSomewhere = [plain, view.build].some((build) => build?.ir?.lines.includes(line));
  if (line === 0 || !view.build.ir || assemblyPane.lines.includes(line)) return (line ? explainChecks(line) : "") + hint;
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
  const isKnown = view.program.routines.some(({ name }) => name === routine);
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

// The run. A step that ends the program has no row, and keeps that of the step before it.

const rowOfStep = (index) => view.machine.run.steps[Math.max(0, index - (view.machine.run.steps[index].i < 0))].i;

function lineOfStep(index) {
  return assemblyPane.lines[rowOfStep(index)];
}

function markStep() {
  const isMarked = view.build.run && state.step !== LAST_STEP;
  assemblyPane.nextRow = isMarked ? rowOfStep(view.machine.index) : -1;
  sourcePane.nextRow = isMarked ? lineOfStep(view.machine.index) - 1 : -1;
}

// A page that is live keeps to the end of the run once it is there, as the program changes.
function goToStep(index) {
  view.machine.goTo(index);
  state.step = host.editor && view.machine.isAtEnd ? LAST_STEP : view.machine.index;
  markStep();
  if (state.report === "Run") holdRow(assemblyPane, rowOfStep(view.machine.index));
  drawMachine(view);
}

// A line stops a run that comes to it, but not one that only returns into it.
function isBreakpoint(index) {
  const line = lineOfStep(index);
  const isFresh = index === 0 || (line !== lineOfStep(index - 1) && view.machine.depths[index] >= view.machine.depths[index - 1]);
  return assemblyPane.hasBreakpoint(rowOfStep(index)) || (sourcePane.hasBreakpoint(line - 1) && (isFresh || view.program.isAssembly));
}

function toggleBreakpoint() {
  const pane = shownPanes().find(({ cursor }) => cursor >= 0) === assemblyPane ? assemblyPane : sourcePane;
  const row = pane === assemblyPane ? pane.cursor : view.line - 1;
  if (row >= 0) pane.toggleBreakpoint(row);
  else byId("status").textContent = "Click a line first.";
}

// Builds

function press(group, isPressed) {
  [...byId(group).children].forEach((button, index) => button.setAttribute("aria-pressed", isPressed(index)));
}

// A title that no report has hides them all.
function showReport(title) {
  state.report = title;
  const report = currentReport();
  const isAwaited = report?.needsDetails && view.build.isBrief;
  view.pass = state.pass;
  press("report-buttons", (index) => REPORTS[index] === report);
  REPORTS.forEach((other, index) => (byId("report-buttons").children[index].hidden = !offeredReports().includes(other)));
  byId("report").hidden = !report;
  byId("report").className = title === "Run" ? "run" : report && report.isBrief ? "brief" : "";
  const isBlank = isAwaited || (!view.build.assembly && title !== "Key");
  byId("report").replaceChildren(...(!report ? [] : isBlank ? [note("This comes once the program has compiled.")] : report.make(view)));
  save();
}

function chooseReport(title) {
  showReport(title);
  if (currentReport()?.needsDetails && view.build.isBrief) host.ask();
}

function pickPass(name) {
  state.pass = name;
  showReport(state.report);
  byId("pass").focus();
}

// The source pane stays where it is, since someone may be typing in it.
function showBuild(build) {
  const { scrollTop, scrollLeft } = byId("report");
  view.build = build;
  sourcePane.rewrittenLines = new Set((build.rewrites || []).map((rewrite) => rewrite.line));
  for (const pane of panes.slice(1)) pane.show(build[pane.id] || { text: "", lines: [] }, build.level ? `${build.target} -O${build.level}` : build.target);
  view.machine = build.run && new Machine(build.run);
  view.moves = build.run ? runMoves(view.machine, (index) => lineOfStep(index) || -rowOfStep(index), isBreakpoint, Boolean(host.editor)) : [];
  view.machine?.goTo(state.step === LAST_STEP ? Infinity : state.step);
  markStep();
  showReport(state.report);
  lightLine(view.line, sourcePane);
  byId("report").scrollTo(scrollLeft, scrollTop);
}

function chooseBuild(change) {
  const isOther = Object.entries(change).some(([key, value]) => state[key] !== value);
  Object.assign(state, change, isOther ? { step: Math.min(state.step, 0), pane: "", row: -1 } : {});
  press("target-buttons", (index) => host.targets[index] === state.target);
  press("level-buttons", (index) => host.levels[index] === state.level);
  if (!isOther) return;
  if (host.ask) return void host.ask();
  showChosenBuild();
}

function showChosenBuild() {
  showBuild(view.builds.find(({ target, level }) => target === state.target && level === state.level) || view.builds[0]);
  if (host.editor) return;
  if (view.machine) goToStep(state.step);
  panes.forEach(revealLine);
}

// The list has the builds, then the program, its call graph, and the comparison of the folders.
function showData(data) {
  const [program, graph, folding] = data.slice(-3);
  const { routines } = program;
  const wasAssembly = view.program && Boolean(view.program.isAssembly);
  const routine = routines.some(({ name }) => name === view.routine) ? view.routine : routines[0].name;
  Object.assign(view, { builds: data.slice(0, -3), program, graph, folding, routine });
  document.title = `${program.name} - ppc`;
  byId("name").textContent = program.name;
  document.documentElement.style.setProperty("--digits", String(routines.at(-1).last).length);
  byId("routines").replaceChildren(...routines.map(({ name }) => element("option", { value: name }, name === "_main" ? "main block" : name)));
  for (const id of ["routines", "target-buttons", "level-buttons", "pane-buttons"]) byId(id).hidden = Boolean(program.isAssembly);
  if (wasAssembly !== Boolean(program.isAssembly)) showPanes(state.panes.split(","));
  showChosenBuild();
}

function showPanes(ids) {
  const shown = view.program.isAssembly ? [host.editor ? "source" : "assembly"] : isPhone.matches ? ids.slice(0, 1) : ids;
  state.panes = ids.join();
  for (const pane of panes) pane.node.hidden = !shown.includes(pane.id);
  for (const pane of panes) pane.node.nextSibling.hidden = pane.node.hidden || pane === shownPanes().pop();
  press("pane-buttons", (index) => !panes[index].node.hidden);
  if (activePane.node.hidden) activePane = shownPanes()[0] || sourcePane;
  panes.forEach(revealLine);
  save();
}
