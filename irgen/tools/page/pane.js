// One listing. All its text is in the document, so that the browser can find and copy it; a chunk
// becomes coloured rows only when it comes into view.

const CHUNK_ROWS = 100;
const LONGEST_ROW = 400;
const RUNTIME = "the runtime";

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function rowHeight() {
  return parseInt(getComputedStyle(document.documentElement).getPropertyValue("--row"));
}

// The routine that each of `count` rows is in. `starts` has each routine with its first row.
function routinesOf(starts, count) {
  const routines = Array(count);
  starts.forEach(([name, first], index) => routines.fill(name, first, index + 1 < starts.length ? starts[index + 1][1] : count));
  return routines;
}

class Pane {
  constructor(id, title, pattern) {
    Object.assign(this, { id, title, pattern, litLine: 0, cursor: -1, nextRow: -1, lines: [], routines: [], texts: [] });
    this.rewrittenLines = new Set();
    this.breakpoints = new Set();
    this.showsRuntime = false;
    this.heading = element("div");
    this.count = element("span");
    this.unfold = element("button", { hidden: true, onclick: () => this.toggleRuntime() }, "Runtime");
    this.sheet = element("div", { className: "sheet" });
    this.scroller = element("div", { className: "scroller", tabIndex: 0 }, this.sheet);
    this.scroller.setAttribute("aria-label", title);
    this.node = element("div", { className: "pane", id }, element("h2", {}, this.heading, this.count, this.unfold), this.scroller);
    this.scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.scroller);
  }

  // `listing.lines` holds the source line of each line of `listing.text`, or 0.
  show(listing, remark) {
    const texts = listing.text.replace(/\n$/, "").split("\n");
    this.routines = routinesOf(listing.routines || [], texts.length);
    const runtime = this.routines.indexOf(RUNTIME);
    if (this.listing?.text !== listing.text) this.breakpoints.clear();
    this.listing = listing;
    this.remark = remark;
    const hasMore = runtime >= 0 && this.routines.slice(runtime).some((name) => name && name !== RUNTIME); // hand-written files
    this.texts = runtime < 0 || hasMore || this.showsRuntime ? texts : texts.slice(0, runtime);
    this.lines = listing.lines.slice(0, this.texts.length);
    this.lines.forEach((line, row) => {
      const isStray = !line && row > 0 && /^\t[a-z]/.test(texts[row]) && (runtime < 0 || row < runtime);
      if (isStray) this.lines[row] = this.lineNear(row);
    });
    this.pieces = colourLines(this.texts, this.pattern);
    this.heading.textContent = remark ? `${this.title}, ${remark}` : this.title;
    this.unfold.hidden = runtime < 0 || hasMore;
    this.unfold.setAttribute("aria-pressed", this.showsRuntime);
    this.sheet.replaceChildren(...Array.from({ length: Math.ceil(this.texts.length / CHUNK_ROWS) }, (_, index) => this.makeChunk(index)));
    this.cursor = -1;
    this.light(this.litLine);
  }

  // An instruction with no line of its own belongs with its nearest neighbour in the routine.
  lineNear(row) {
    for (let distance = 1; distance < CHUNK_ROWS; distance++)
      for (const other of [row - distance, row + distance])
        if (this.lines[other] && this.routines[other] === this.routines[row]) return this.lines[other];
    return 0;
  }

  toggleRuntime() {
    this.showsRuntime = !this.showsRuntime;
    this.show(this.listing, this.remark);
    this.reveal(this.routines.indexOf(RUNTIME), 10);
  }

  makeChunk(index) {
    const texts = this.texts.slice(index * CHUNK_ROWS, (index + 1) * CHUNK_ROWS);
    const chunk = element("div", { className: "chunk" }, texts.join("\n"));
    chunk.style.setProperty("--rows", texts.length);
    return chunk;
  }

  makeRow(index) {
    const pieces = this.pieces(index);
    const rest = pieces.slice(LONGEST_ROW).map(([, text]) => text).join("");
    const code = pieces.slice(0, LONGEST_ROW).map(([className, textContent]) => element("span", { className, textContent }));
    const row = element("div", { className: "row" }, element("span", {}, ...code, rest));
    row.dataset.line = this.lines[index] || "";
    return row;
  }

  rowAt(event) {
    return Math.floor((event.clientY - this.sheet.getBoundingClientRect().top) / rowHeight());
  }

  // Rows are marked in place, so that a selection of text survives.
  draw() {
    if (this.node.hidden) return;
    const { scrollTop, clientHeight } = this.scroller;
    const [first, last] = [scrollTop, scrollTop + clientHeight].map((y) => Math.floor(y / rowHeight() / CHUNK_ROWS));
    for (let index = first; index <= last && index < this.sheet.children.length; index++) {
      const chunk = this.sheet.children[index];
      const start = index * CHUNK_ROWS;
      if (!chunk.classList.contains("drawn"))
        chunk.replaceChildren(...this.texts.slice(start, start + CHUNK_ROWS).map((_, offset) => this.makeRow(start + offset)));
      chunk.classList.add("drawn");
      [...chunk.children].forEach((row, offset) => this.mark(row, start + offset));
    }
  }

  mark(row, index) {
    const line = this.lines[index];
    row.classList.toggle("lit", line > 0 && line === this.litLine);
    row.classList.toggle("current", index === this.cursor);
    row.classList.toggle("next", index === this.nextRow);
    row.classList.toggle("rewritten", this.rewrittenLines.has(line));
    row.classList.toggle("breakpoint", this.hasBreakpoint(index));
  }

  hasBreakpoint(row) {
    return this.breakpoints.has(row);
  }

  toggleBreakpoint(row) {
    if (!this.breakpoints.delete(row)) this.breakpoints.add(row);
    this.draw();
  }

  // The row is the current one.
  markMatch(row, start, length) {
    const range = new Range();
    const nodes = document.createTreeWalker(this.sheet.querySelector(".current"), NodeFilter.SHOW_TEXT);
    for (let passed = 0, node; (node = nodes.nextNode()); passed += node.length) {
      if (passed <= start && start < passed + node.length) range.setStart(node, start - passed);
      if (passed < start + length && start + length <= passed + node.length) range.setEnd(node, start + length - passed);
    }
    CSS.highlights.set("match", new Highlight(range));
  }

  light(line) {
    const count = line > 0 ? this.lines.reduce((sum, other) => sum + (other === line), 0) : 0;
    this.litLine = line;
    this.count.textContent = line > 0 && this.id !== "source" ? `${count} lit` : "";
    this.draw();
  }

  // The line of the caller whose code comes last before the row. `callee` has a first and a last line.
  callerLineAt(row, callee) {
    const isCallers = (line) => line > 0 && (line < callee.first || line > callee.last);
    return this.lines.findLast((line, other) => other < row && this.routines[other] === this.routines[row] && isCallers(line));
  }

  // Inlining copies a line into other routines. The copy in `routine` comes first, and of several
  // there, the one that follows the same line of that routine.
  rowOf({ line, routine, callee, callerLine }) {
    const copies = this.lines.flatMap((other, row) => (other === line && this.routines[row] === routine ? [row] : []));
    const same = callerLine && copies.slice(0, CHUNK_ROWS).find((row) => this.callerLineAt(row, callee) === callerLine);
    return line === 0 ? -1 : same || (copies[0] ?? this.lines.indexOf(line));
  }

  // Scrolls only if the row, or the `following` ones, are out of view.
  reveal(index, following = 0) {
    const height = rowHeight();
    const { scrollTop, clientHeight } = this.scroller;
    const bottom = (index + 1 + following) * height;
    if (index >= 0 && (index * height < scrollTop || bottom > scrollTop + clientHeight))
      this.scroller.scrollTop = index * height - Math.min(clientHeight / 4, Math.max(0, clientHeight - 2 * height));
    this.draw();
  }

  // The first row after the cursor that passes `test`, going round at the end.
  findNext(test) {
    const next = this.texts.findIndex((_, row) => row > this.cursor && test(row));
    return next >= 0 ? next : this.texts.findIndex((_, row) => test(row));
  }
}
