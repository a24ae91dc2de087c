// Makes the page live: keeps what is typed, has the server compile it, and shows what comes back.
import { Editor } from "./editor.js";
import { byId, dialog, download, languageOf, readFile, showShelves, startExercise } from "./files.js";
import { fetchLibrary, oneAtATime, post } from "./requests.js";
import { drawProofs, drawRow, drawStatement } from "./task.js";
import * as store from "./work.js";

const { state, LAST_STEP } = ppcPage;
const TYPING_PAUSE = 150; // in milliseconds
const RETRY_PAUSE = 2000;
const RULES_STATEMENT = "# Fold rules\n\nProve says whether each rule keeps the meaning of every program. For one that does not, it gives a program that shows it.";

const input = /** @type {HTMLTextAreaElement} */ (byId("input"));
const picker = /** @type {HTMLInputElement} */ (byId("picker"));
const editor = new Editor({ changed, moved: ppcPage.pointAt, submit });
const compile = oneAtATime(update);
/** @type {Library} */
let library = { examples: [], exercises: [] };
/** @type {Work} */
let work;
let action = "compile"; // or "run", once, for a longer run
let timer = 0;

const exercise = () => library.exercises.find(({ name }) => name === work.exercise);

/** @param {string} text "" for none */
function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

function keep() {
  if (store.isOutdated(work)) {
    const { name } = work;
    work = store.create(work);
    notify(`Another tab has changed ${name}, so what you type here goes on in ${work.name}.`);
  }
  if (!store.store(work)) notify("This browser cannot keep your work: its storage is full or turned off. Press Save before you leave.");
}

/** @param {number} pause */
function compileAfter(pause) {
  clearTimeout(timer);
  timer = setTimeout(compile, pause);
}

function changed() {
  work = { ...work, source: editor.text, input: input.value };
  keep();
  byId("feedback").classList.add("outdated");
  for (const fix of document.querySelectorAll("button.fix")) fix.toggleAttribute("disabled", true); // its place may have moved
  compileAfter(TYPING_PAUSE);
}

function fields() {
  const { name, source } = work;
  const target = languageOf(name) === "assembly" ? undefined : state.target;
  return { name, source, target, level: state.level, exercise: exercise()?.name };
}

/** @param {Diagnostic[]} diagnostics */
function showDiagnostics(diagnostics) {
  const own = diagnostics.map((diagnostic) => (diagnostic.file === work.name ? diagnostic : { ...diagnostic, range: undefined, fix: undefined }));
  editor.underline(own);
  byId("messages").replaceChildren(...own.map((diagnostic) => editor.describe(diagnostic)));
}

// After an error, the panes keep the last good result, and fade.
async function update() {
  const [sent, request] = [work, action];
  action = "compile";
  if (languageOf(work.name) === "other") return;
  document.body.setAttribute("aria-busy", "true");
  const reply = await post(request, { ...fields(), input: work.input, details: ppcPage.needsDetails() });
  document.body.removeAttribute("aria-busy");
  if (sent !== work) return;
  showDiagnostics(reply.diagnostics);
  document.body.classList.toggle("stale", !reply.page && languageOf(work.name) !== "rules");
  if (reply.page) ppcPage.showData(reply.page);
  if (reply.isPassing) compileAfter(RETRY_PAUSE);
}

function runLonger() {
  action = "run";
  byId("ending").textContent = "Running\u2026";
  compile();
}

/** @param {NonNullable<Row["replay"]>} replay */
async function stepThrough({ input: text, page }) {
  if (text !== undefined) {
    input.value = text;
    work = { ...work, input: text };
    keep();
  }
  const data = page ?? (await post("compile", { ...fields(), input: work.input })).page;
  if (!data) return;
  ppcPage.showData(data);
  ppcPage.showReport("Run");
  ppcPage.goToStep(0);
  editor.leave();
}

async function submit() {
  const sent = work;
  if (byId("task").hidden) return compile();
  if (byId("check").ariaDisabled === "true") return undefined;
  byId("check").ariaDisabled = "true";
  byId("feedback").replaceChildren(exercise() ? "Checking\u2026" : "Proving\u2026");
  const reply = await post(exercise() ? "check" : "prove", fields());
  byId("check").ariaDisabled = "false";
  if (sent.id !== work.id) return undefined;
  const isCurrent = () => sent.source === work.source;
  const replay = () => (isCurrent() ? stepThrough(reply.replay ?? {}) : submit());
  byId("feedback").classList.toggle("outdated", !isCurrent());
  byId("feedback").replaceChildren(...(reply.verdict ? drawRow(/** @type {Row} */ (reply), languageOf(work.name) === "other" ? undefined : replay) : drawProofs(reply)));
  return byId("feedback").scrollIntoView({ block: "nearest" });
}

function showTask() {
  const [task, hasRules] = [exercise(), languageOf(work.name) === "rules"];
  byId("task").hidden = !task && !hasRules;
  byId("restart").hidden = !task;
  byId("check").textContent = task ? "Check" : "Prove";
  byId("statement").replaceChildren(...drawStatement(task ? task.statement || `# ${task.title ?? task.name}` : RULES_STATEMENT));
  byId("feedback").replaceChildren();
  if (work.exercise && !task) notify(`This server has no exercise '${work.exercise}', so this file cannot be checked here.`);
}

/** @param {Work} other @param {boolean} keepsStep */
function open(other, keepsStep = false) {
  const [{ name }, language] = [(work = other), languageOf(other.name)];
  notify("");
  keep();
  editor.open(work.source, language === "source" ? ppcPage.PASCAL : ppcPage.ASSEMBLY);
  input.value = work.input;
  byId("input-row").hidden = language === "rules" || language === "other";
  byId("save-assembly").hidden = language !== "source";
  document.body.classList.remove("stale");
  state.step = keepsStep ? state.step : LAST_STEP;
  showTask();
  showDiagnostics([]);
  ppcPage.showData([{ willRun: !byId("input-row").hidden }, { name, routines: [{ name, first: 1, last: 1 }], isAssembly: language !== "source" }, null, null]);
  if (language === "source" && exercise()) ppcPage.chooseBuild({ target: exercise()?.target });
  editor.focus();
  compile();
}

/**
 * A file answers the exercise that it is named after, or else the open one if it is in that language.
 * @param {string} fileName @returns {Exercise | undefined}
 */
function exerciseFor(fileName) {
  const plain = fileName.replace(/(_\d+| ?\(\d+\))+(?=\.[^.]*$)/, "");
  return library.exercises.find(({ name, extension }) => name + extension === plain)
    ?? (languageOf(fileName) === languageOf(work.name) ? exercise() : undefined);
}

/** @param {File | undefined} file */
async function upload(file) {
  dialog("files").close();
  try {
    const draft = file && await readFile(file);
    if (draft) open(store.findOrCreate({ ...draft, exercise: exerciseFor(draft.name)?.name }));
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
  }
  picker.value = "";
}

async function saveAssembly() {
  const { page, diagnostics } = await post("compile", { ...fields(), target: "mips" });
  if (page?.[0].assembly) download(work.name.replace(/(\.[^.]*)?$/, ".s"), page[0].assembly.text);
  else notify(`There is no assembly to save: ${diagnostics.find(({ severity }) => severity === "error")?.message}.`);
}

async function share() {
  const link = /** @type {HTMLInputElement} */ (byId("link"));
  link.value = await store.linkTo(work);
  dialog("sharing").showModal();
  link.select();
}

/**
 * Returns whether the address had a file in it.
 * @param {string} hash
 */
async function followLink(hash) {
  try {
    const draft = await store.fromLink(hash);
    if (draft) open(store.findOrCreate(draft), true);
    return Boolean(draft);
  } catch (error) {
    open(work ?? store.current() ?? store.create(library.examples[0]));
    notify("That link is damaged; part of it may have been cut off.");
    return true;
  }
}

function addListeners() {
  input.oninput = changed;
  picker.onchange = () => upload(picker.files?.[0]);
  Object.entries({
    open: () => showShelves(library, work, open),
    save: () => download(work.name, work.source),
    "save-assembly": saveAssembly,
    share,
    check: submit,
    restart: () => open(startExercise(/** @type {Exercise} */ (exercise()))),
    upload: () => picker.click(),
    "close-files": () => dialog("files").close(),
    "close-sharing": () => dialog("sharing").close(),
  }).forEach(([id, act]) => (byId(id).onclick = act));
  addEventListener("hashchange", () => followLink(location.hash));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    upload(event.dataTransfer?.files[0]);
  });
}

// The page rewrites the address as it starts, so a link is read first.
async function start() {
  const { hash } = location;
  library = await fetchLibrary();
  ppcPage.startPage({ targets: ["mips", "x86-64", "x86", "aarch64"], levels: [..."0g123"], editor, ask: compile, runLonger }, editor,
    { target: "mips", level: "g", report: "Run", panes: "source,assembly", step: LAST_STEP });
  byId("name").after(byId("file-buttons"));
  byId("panes").before(byId("notice"));
  byId("panes").prepend(byId("task"));
  editor.node.append(byId("under-editor"));
  addListeners();
  if (!(await followLink(hash))) open(store.current() ?? store.findOrCreate(library.examples[0]), true);
}

start();
