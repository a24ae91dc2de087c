// Where a file comes from and goes to: the list of files, exercises and examples, and the student's disk.
import * as store from "./work.js";

const { element } = ppcPage;
const LARGEST_FILE = 200000;

/** @param {string} id @returns {HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id @returns {HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @typedef {"source" | "assembly" | "rules" | "other"} Language */
/** @type {[Language, RegExp][]} */
const LANGUAGES = [["assembly", /\.(s|asm|mips|spi)$/i], ["rules", /\.rules$/i], ["other", /\.(java|dot|gv|ll)$/i]];

/** @param {string} name @returns {Language} */
export const languageOf = (name) => LANGUAGES.find(([, pattern]) => pattern.test(name))?.[0] ?? "source";

/** @type {[string, Draft][]} */
const BLANKS = [
  ["Pseudo-Pascal", { name: "program.p", source: "program\nbegin\n  writeln(6 * 7)\nend.\n" }],
  ["UPP", { name: "program.upp", source: "program\nglobals 0\n\nprocedure _main ();\nbegin\n  writeln(6 * 7)\nend;\n" }],
  ["MIPS", { name: "mips.s", source: "        .text\nmain:   li      $a0, 42\n        li      $v0, 1          # print_int\n        syscall\n        li      $v0, 10         # exit\n        syscall\n" }],
  ["x86-64", { name: "x86-64.s", source: "        .text\n        .globl  main\nmain:   pushq   %rbp\n        movl    $65, %edi\n        call    putchar\n        movl    $0, %eax\n        popq    %rbp\n        ret\n" }],
  ["x86", { name: "x86.s", source: "        .text\n        .globl  main\nmain:   pushl   $65\n        call    putchar\n        addl    $4, %esp\n        movl    $0, %eax\n        ret\n" }],
  ["Fold rules", { name: "my.rules", source: "add-zero: a + 0  =>  a\n" }],
];

/** @param {Exercise} exercise @returns {Work} */
export const startExercise = ({ name, extension, starter, input }) => store.create({ name: name + extension, source: starter, input, exercise: name });

/**
 * An exercise goes on where the student left it.
 * @param {Exercise} exercise @returns {Work}
 */
function resumeExercise(exercise) {
  const latest = store.list().find((work) => work.exercise === exercise.name);
  return (latest && store.load(latest.id)) ?? startExercise(exercise);
}

/** @param {Library} library @param {Work} current @param {(work: Work) => void} open */
export function showShelves(library, current, open) {
  const item = (/** @type {string} */ title, /** @type {() => Work} */ make, /** @type {Node | string} */ more = "") => element("p", {},
    element("button", { onclick: () => { dialog("files").close(); open(make()); } }, title), more);
  const remover = (/** @type {Work} */ work) => element("button", {
    title: `Delete ${work.name}`,
    onclick: () => {
      if (confirm(`Delete ${work.name} for good?`)) store.remove(work);
      showShelves(library, current, open);
    },
  }, "Delete");
  /** @type {[string, HTMLElement[]][]} */
  const shelves = [
    ["Exercises", library.exercises.map((exercise) => item(exercise.title ?? exercise.name, () => resumeExercise(exercise)))],
    ["Examples", library.examples.map((example) => item(example.name, () => store.findOrCreate(example)))],
    ["New", BLANKS.map(([title, draft]) => item(title, () => store.create(draft)))],
    ["Your files", store.list().map((work) => item(work.name, () => store.load(work.id) ?? work, work.id === current.id ? "" : remover(work)))],
  ];
  byId("shelves").replaceChildren(...shelves.map(([title, items]) => element("section", {}, element("h2", {}, title), ...items)));
  if (!dialog("files").open) dialog("files").showModal();
}

/**
 * As Notepad or an old editor may have saved it.
 * @param {Uint8Array} bytes @returns {string}
 */
function decode(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.slice(0, 2))] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Throws an Error that says why it cannot be opened.
 * @param {File} file @returns {Promise<Draft>}
 */
export async function readFile(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large: the limit is ${LARGEST_FILE / 1000} kB.`);
  const source = decode(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, "\n");
  if (source.includes("\0") || source.startsWith("{\\rtf")) throw new Error(`${file.name} is not plain text.`);
  return { name: file.name.replace(/(\.\w+)\.txt$/i, "$1").slice(-50), source };
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  element("a", { download: name, href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })) }).click();
}
