// The buttons, the keys and the pointer, and the start of the page.

function addButtons(group, titles, onPress) {
  byId(group).append(...titles.map((title, index) => element("button", { onclick: () => onPress(index) }, title)));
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
    pane.markMatch(row, pane.texts[row].toLowerCase().indexOf(wanted), wanted.length);
    return (byId("status").textContent = `Found in the ${pane.title} pane, at row ${row + 1}. Enter finds the next.`);
  }
  return (byId("status").textContent = `"${byId("search").value}" is in none of the panes that are shown.`);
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
  ...Object.fromEntries([..."0g123"].map((level) => [level, () => host.levels.includes(level) && chooseBuild({ level })])),
  m: () => chooseBuild({ target: host.targets[0] }),
  x: () => chooseBuild({ target: host.targets[1] || host.targets[0] }),
  r: () => chooseReport(offeredReports()[offeredReports().indexOf(currentReport()) + 1]?.title || ""),
  b: toggleBreakpoint,
  i: () => host.editor?.focus(),
  e: () => restyle({ enlarged: 1 - Math.sign(state.enlarged) }),
  t: toggleTheme,
  "/": () => byId("search").select(),
  "+": () => restyle({ size: state.size + 1 }),
  "-": () => restyle({ size: state.size - 1 }),
};

function handleKey(event) {
  const { key, target } = event;
  if (target === byId("search")) return key === "Enter" ? search() : key === "Escape" && activePane.scroller.focus();
  if (target.closest("textarea, [contenteditable], dialog")) return false;
  if (key === "a" && (event.ctrlKey || event.metaKey) && target === activePane.scroller) {
    event.preventDefault();
    return getSelection().selectAllChildren(activePane.sheet);
  }
  const isOwn = key !== "Escape" && (target.tagName === "SELECT" || (key.length > 1 && byId("report").contains(target)));
  const move = view.moves.find(([own]) => own === key);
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
  addButtons("target-buttons", host.targets, (index) => chooseBuild({ target: host.targets[index] }));
  addButtons("level-buttons", host.levels.map((level) => `-O${level}`), (index) => chooseBuild({ level: host.levels[index] }));
  addButtons("report-buttons", REPORTS.map((report) => report.title), (index) => chooseReport(REPORTS[index] === currentReport() ? "" : REPORTS[index].title));
  byId("routines").onchange = () => goToLine(view.program.routines[byId("routines").selectedIndex].first);
  for (const [id, key] of [["smaller", "-"], ["larger", "+"], ["theme", "t"], ["enlarge", "e"]]) byId(id).onclick = KEYS[key];
  document.addEventListener("keydown", handleKey);
  isPhone.addEventListener("change", () => showPanes(state.panes.split(",")));
}

// `defaults` are for what the URL does not say.
function startPage(ownHost, source, defaults) {
  Object.assign(host, ownHost);
  panes.unshift((activePane = sourcePane = source));
  restore(defaults);
  panes.forEach(addPane);
  addControls();
  restyle({});
  chooseBuild({});
}

// A page in one file holds every build that it can show.
/* exported startAlone */
function startAlone(data) {
  const [builds, program] = [data.slice(0, -3), data.at(-3)];
  const each = (key) => [...new Set(builds.map((build) => build[key]))];
  const [report, shown] = builds[0].run ? ["Run", "source,assembly"] : ["Rewrites", "source,upp,optimised,assembly"];
  startPage({ targets: each("target"), levels: each("level") }, new Pane("source", "Source", PASCAL),
    { target: program.target, level: program.level, report, panes: shown });
  const { held, pane, row } = state;
  sourcePane.show({ text: program.source, lines: program.source.split("\n").map((_, index) => index + 1) });
  showData(data);
  const origin = panes.find(({ id }) => id === pane);
  if (state.report === "Run") return;
  if (origin && row >= 0) holdRow((activePane = origin), row);
  else if (held > 0) goToLine(held);
}

// What a server's scripts may use; irgen/tools/serve/live/page.d.ts gives the types.
window.ppcPage = {
  Pane, PASCAL, ASSEMBLY, LAST_STEP, state, element, colourLines, startPage, showData, showReport, goToStep, chooseBuild,
  needsDetails: () => Boolean(currentReport()?.needsDetails),
  pointAt(line) {
    Object.assign(state, { held: 0, pane: "", row: -1 });
    for (const pane of panes) pane.cursor = -1;
    lightLine(line, sourcePane);
  },
};
