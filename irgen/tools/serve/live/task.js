// Draws what stands beside the editor: an exercise's statement and marks, or the proofs of rules.

const { element } = ppcPage;

/**
 * Code and emphasis.
 * @param {string} text @returns {(Node | string)[]}
 */
function inline(text) {
  return text.split(/(`[^`]+`|(?<!\w)\*\*[^*]+\*\*(?!\w))/).map((piece, index) => (index % 2 === 0 ? piece
    : piece.startsWith("`") ? element("code", {}, piece.slice(1, -1)) : element("b", {}, piece.slice(2, -2))));
}

/** @param {string} text @returns {HTMLElement} */
function paragraph(text) {
  if (/^( {4}|\t|\|)/.test(text)) return element("pre", {}, text);
  if (/^#+ /.test(text)) return element("h2", {}, ...inline(text.replace(/^#+ /, "")));
  const marker = /^ *(?:[-*]|\d+\.) /m;
  if (text.search(marker) !== 0) return element("p", {}, ...inline(text));
  const items = text.split(marker).slice(1).map((item) => element("li", {}, ...inline(item)));
  return /^\d/.test(text) ? element("ol", { start: parseInt(text) }, ...items) : element("ul", {}, ...items);
}

/**
 * Headings, paragraphs, lists and code, as Markdown writes them. Any HTML stays text.
 * @param {string} markdown @returns {HTMLElement[]}
 */
export function drawStatement(markdown) {
  return markdown.split(/^```.*\n?/m).flatMap((part, index) => (index % 2 ? element("pre", {}, part)
    : part.replace(/^#+ .*/gm, "\n$&\n").split(/\n\s*\n/).filter((text) => text.trim()).map((text) => paragraph(text.replace(/^\n+/, "")))));
}

/** @param {Row} row @param {(() => void) | undefined} replay @returns {(HTMLElement | string)[]} */
export function drawRow(row, replay) {
  const facts = [["Input", row.input], ["Expected", row.expected], ["Came", row.came]].filter(([title, text]) => text || (title === "Came" && row.expected));
  const verdict = `${row.verdict[0].toUpperCase()}${row.verdict.slice(1)}. Score: ${row.score} of ${row.points}.`;
  return [
    element("p", { className: `verdict ${row.verdict.replace("does not ", "")}` }, verdict, row.inputs_tried ? ` Right on ${row.inputs_right} of ${row.inputs_tried} inputs.` : ""),
    row.reason ? element("pre", {}, row.reason) : "",
    element("table", {}, ...facts.map(([title, text]) => element("tr", {}, element("th", {}, title), element("td", {}, text || "(nothing)")))),
    row.replay && row.replay.input === undefined && row.expected ? element("p", {}, "For a call, these show what it writes, then its result, then its arrays.") : "",
    row.replay && replay ? element("p", {}, element("button", { id: "replay", onclick: replay }, "Step through this input")) : "",
  ];
}

/** @param {Reply} reply @returns {HTMLElement[]} */
export function drawProofs({ proofs = [], diagnostics }) {
  return [...proofs.map(({ verdict, text }) => element("pre", { className: `verdict ${verdict}` }, text.trimEnd())),
    ...diagnostics.map(({ message }) => element("p", { className: "verdict" }, message))];
}
