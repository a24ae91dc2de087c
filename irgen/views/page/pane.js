// One listing. Only the rows in view exist in the document, so its length does not matter.

const LONGEST_ROW = 400;

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function rowHeight() {
  return parseInt(getComputedStyle(document.documentElement).getPropertyValue("--row"));
}

class Pane {
  constructor(id, title, pattern) {
    this.id = id;
    this.title = title;
    this.pattern = pattern;
    this.litLine = 0;
    this.cursor = -1;
    this.rewrittenLines = new Set();
    this.count = element("span");
    this.sheet = element("div", { className: "sheet" });
    this.scroller = element("div", { className: "scroller", tabIndex: 0, ariaLabel: title }, this.sheet);
    this.node = element("div", { className: "pane", id }, element("h2", {}, title, this.count), this.scroller);
    this.scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.scroller);
  }

  // `listing.lines` holds the source line of each line of `listing.text`, or 0.
  show(listing) {
    const texts = listing.text.replace(/\n$/, "").replace(/^\t/gm, "  ").split("\n");
    const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
    this.lines = listing.lines.slice(0, texts.length);
    this.pieces = colourLines(texts, this.pattern);
    this.cursor = Math.min(this.cursor, texts.length - 1);
    this.sheet.style.width = `${Math.min(width, LONGEST_ROW) + 24}ch`;
    this.light(this.litLine);
    this.draw();
  }

  rowAt(event) {
    return Math.floor((event.clientY - this.sheet.getBoundingClientRect().top) / rowHeight());
  }

  makeRow(index) {
    const line = this.lines[index];
    const pieces = this.pieces(index).slice(0, LONGEST_ROW);
    const code = pieces.map(([className, textContent]) => element("span", { className, textContent }));
    const row = element("div", { className: "row" }, element("span", {}, ...code));
    row.dataset.line = line || "";
    row.classList.toggle("lit", line > 0 && line === this.litLine);
    row.classList.toggle("current", index === this.cursor);
    row.classList.toggle("rewritten", this.rewrittenLines.has(line));
    return row;
  }

  draw() {
    if (this.node.hidden) return;
    const height = rowHeight();
    const first = Math.floor(this.scroller.scrollTop / height);
    const end = Math.min(this.lines.length, first + Math.ceil(this.scroller.clientHeight / height) + 1);
    this.sheet.style.height = `${this.lines.length * height}px`;
    this.sheet.style.paddingTop = `${Math.min(first, this.lines.length) * height}px`;
    const rows = Array.from({ length: end - first }, (_, offset) => this.makeRow(first + offset));
    this.sheet.replaceChildren(...rows);
  }

  light(line) {
    const count = line > 0 ? this.lines.reduce((sum, other) => sum + (other === line), 0) : 0;
    this.litLine = line;
    this.count.textContent = line > 0 && this.id !== "source" ? `${count} lit` : "";
  }

  // Scrolls only if the row, or the `following` ones, are out of view. The caller then draws.
  reveal(index, following = 0) {
    const height = rowHeight();
    const { scrollTop, clientHeight } = this.scroller;
    const bottom = (index + 1 + following) * height;
    if (index < 0 || (index * height >= scrollTop && bottom <= scrollTop + clientHeight)) return;
    this.scroller.scrollTop = index * height - clientHeight / 4;
  }

  // The first row of the next run that belongs to the lit line, going round at the end.
  nextMatch() {
    let start = Math.max(this.cursor, 0);
    while (start < this.lines.length && this.lines[start] === this.litLine) start++;
    const next = this.lines.indexOf(this.litLine, start);
    return next >= 0 ? next : this.lines.indexOf(this.litLine);
  }
}
