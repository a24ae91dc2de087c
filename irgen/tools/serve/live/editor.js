// The source pane, as an editor. CodeMirror edits; the colours are the page's own.

const { Pane, PASCAL, element, colourLines } = ppcPage;
const INDENT = 2;

export class Editor extends Pane {
  /** @param {{ changed(): void, moved(line: number): void, submit(): void }} listener */
  constructor(listener) {
    super("source", "Source", PASCAL);
    /** @type {((index: number) => [string, string][]) | undefined} */
    this.colours = undefined;
    /** @type {[object, string, string][]} */
    this.lineClasses = [];
    /** @type {{ clear(): void }[]} */
    this.underlines = [];
    this.code = this.makeCode(listener.submit);
    this.code.on("beforeChange", () => (this.colours = undefined));
    this.code.on("changes", () => {
      this.readTexts();
      listener.changed();
    });
    this.code.on("cursorActivity", () => listener.moved(this.code.getCursor().line + 1));
    this.code.on("gutterClick", (_, row) => this.toggleBreakpoint(row));
    new ResizeObserver(() => this.code.refresh()).observe(this.scroller);
  }

  /** @param {() => void} submit @returns {CodeMirror.Editor} */
  makeCode(submit) {
    CodeMirror.defineMode("ppc", () => ({ token: (stream) => this.takePiece(stream) }));
    this.heading.textContent = "Source";
    this.scroller.replaceChildren();
    /** @type {Record<string, string | ((code: CodeMirror.Editor) => void)>} */
    const extraKeys = {
      Esc: () => this.leave(),
      Tab: (code) => code.execCommand(code.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      "Ctrl-Enter": submit,
      "Cmd-Enter": submit,
      F9: (code) => this.toggleBreakpoint(code.getCursor().line),
    };
    return CodeMirror(this.scroller, {
      lineNumbers: true, indentUnit: INDENT, tabSize: 8, theme: "ppc", dragDrop: false, screenReaderLabel: "Source. Escape leaves the editor.", extraKeys,
    });
  }

  /** @param {CodeMirror.Stream} stream @returns {string | null} the class of the piece that it passed */
  takePiece(stream) {
    this.colours = this.colours ?? colourLines(this.text.split("\n"), this.pattern);
    let end = 0;
    for (const [kind, text] of this.colours(stream.lineOracle?.line ?? 0) ?? []) {
      end += text.length;
      if (end <= stream.pos) continue;
      stream.pos = end;
      return kind || null;
    }
    stream.skipToEnd();
    return null;
  }

  get text() {
    return this.code.getValue();
  }

  readTexts() {
    this.texts = this.text.split("\n");
    this.lines = this.texts.map((_, index) => index + 1);
  }

  /**
   * Each file has its own history of changes.
   * @param {string} text @param {RegExp} pattern
   */
  open(text, pattern) {
    Object.assign(this, { pattern, colours: undefined, lineClasses: [], underlines: [] });
    this.code.swapDoc(CodeMirror.Doc(text, "ppc"));
    this.readTexts();
  }

  /** The next Tab goes on to what follows the editor, and not back into it. */
  leave() {
    this.scroller.focus();
    this.code.setOption("tabindex", -1);
    this.scroller.addEventListener("blur", () => this.code.setOption("tabindex", 0), { once: true });
  }

  focus() {
    this.code.focus();
  }

  /**
   * ppc counts a column in characters, and JavaScript in units of 16 bits.
   * @param {number} line @param {number} column
   */
  position(line, column) {
    return { line: line - 1, ch: [...(this.code.getLine(line - 1) ?? "")].slice(0, column - 1).join("").length };
  }

  /** @param {Span} range @returns {[CodeMirror.Position, CodeMirror.Position]} */
  ends(range) {
    return [this.position(range.line, range.column), this.position(range.end_line, range.end_column)];
  }

  /** @param {Diagnostic[]} diagnostics */
  underline(diagnostics) {
    this.code.operation(() => {
      for (const underline of this.underlines) underline.clear();
      this.underlines = diagnostics.flatMap(({ range, severity, message }) => {
        if (!range) return [];
        const [from, to] = this.ends(range);
        const isEmpty = from.line === to.line && from.ch === to.ch; // something is missing there
        return this.code.markText(isEmpty ? { ...from, ch: Math.max(0, from.ch - 1) } : from, isEmpty ? { ...to, ch: Math.max(1, to.ch) } : to,
          { className: `mistake ${severity}`, attributes: { title: message } });
      });
    });
  }

  /** @param {Diagnostic} diagnostic @returns {HTMLElement} */
  describe({ severity, message, range, fix, notes = [] }) {
    const goThere = (/** @type {Span} */ span) => () => {
      this.code.setSelection(...this.ends(span));
      this.focus();
    };
    const mend = (/** @type {{ range: Span, text: string }} */ { range: span, text }) => () => {
      this.code.setSelection(...this.ends(span));
      this.code.replaceSelection(text);
      this.focus();
    };
    const title = fix?.text.trim() ? `Fix: ${fix.text.trim()}` : "Fix: remove it";
    return element("p", { className: severity },
      range ? element("button", { onclick: goThere(range) }, `Line ${range.line}`) : "",
      [message, ...notes.map((note) => `${note.range ? `line ${note.range.line}: ` : ""}${note.message}`)].join("; "), " ",
      fix ? element("button", { className: "fix", onclick: mend(fix) }, title) : "");
  }

  // The rest is what the page asks of any pane.

  draw() {
    if (!this.code) return;
    this.code.operation(() => {
      for (const [line, where, name] of this.lineClasses) this.code.removeLineClass(line, where, name);
      /** @type {[number, string, string][]} */
      const wanted = [[this.litLine - 1, "background", "lit"], [this.nextRow, "background", "next"]];
      for (const line of this.rewrittenLines) wanted.push([line - 1, "wrap", "rewritten"]);
      this.lineClasses = wanted.filter(([row]) => row >= 0 && row < this.code.lineCount())
        .map(([row, where, name]) => [this.code.addLineClass(row, where, name) ?? {}, where, name]);
    });
  }

  /** @param {number} row */
  reveal(row) {
    if (row >= 0 && row < this.code.lineCount()) this.code.scrollIntoView({ line: row, ch: 0 }, 30);
    this.draw();
  }

  /** @param {number} row @param {number} start @param {number} length */
  markMatch(row, start, length) {
    const range = this.code.markText({ line: row, ch: start }, { line: row, ch: start + length }, { className: "CodeMirror-selected" });
    this.match?.clear();
    this.match = range;
  }

  /**
   * A breakpoint is a class of its line, and so moves with the text.
   * @param {number} row
   */
  hasBreakpoint(row) {
    return Boolean(this.code.lineInfo(row)?.wrapClass?.includes("breakpoint"));
  }

  /** @param {number} row */
  toggleBreakpoint(row) {
    if (this.hasBreakpoint(row)) this.code.removeLineClass(row, "wrap", "breakpoint");
    else this.code.addLineClass(row, "wrap", "breakpoint");
  }
}
