// The types of what the modules here share, of the server's replies, and of the scripts that they use.

/** A file of a student's, as the browser keeps it. docs/server.md has the format. */
interface Work { version: 1; id: string; name: string; source: string; input: string; exercise: string; saved: number }
type Draft = Pick<Work, "name" | "source"> & Partial<Pick<Work, "input" | "exercise">>;
interface Exercise { name: string; title: string | null; statement: string; target: string; extension: string; starter: string; input: string }
interface Library { examples: Draft[]; exercises: Exercise[] }

interface Span { line: number; column: number; end_line: number; end_column: number }
interface Diagnostic { severity: string; message: string; file?: string; range?: Span; notes?: Diagnostic[]; fix?: { range: Span; text: string } }
type PageData = [{ willRun?: boolean; assembly?: { text: string } }, object, object | null, object | null];
interface Reply { diagnostics: Diagnostic[]; page?: PageData; proofs?: { verdict: string; text: string }[] }
interface Row {
  verdict: string; reason: string; score: number; points: number; input: string; expected: string; came: string; routines: string;
  inputs_right: number; inputs_tried: number; replay?: { input?: string; page?: PageData };
}

declare class PagePane {
  constructor(id: string, title: string, pattern: RegExp);
  pattern: RegExp; node: HTMLElement; scroller: HTMLElement; heading: HTMLElement;
  texts: string[]; lines: number[]; litLine: number; nextRow: number; rewrittenLines: Set<number>;
}

declare const ppcPage: {
  Pane: typeof PagePane; PASCAL: RegExp; ASSEMBLY: RegExp; LAST_STEP: number;
  state: { target: string; level: string; step: number };
  element<K extends keyof HTMLElementTagNameMap>(tag: K, properties?: Partial<HTMLElementTagNameMap[K]>, ...children: (Node | string)[]): HTMLElementTagNameMap[K];
  colourLines(lines: string[], pattern: RegExp): (index: number) => [string, string][];
  startPage(host: { targets: string[]; levels: string[]; editor: PagePane; ask(): void; runLonger(): void }, source: PagePane, defaults: object): void;
  showData(data: PageData): void;
  showReport(title: string): void;
  goToStep(index: number): void;
  chooseBuild(change: { target?: string; level?: string }): void;
  needsDetails(): boolean;
  pointAt(line: number): void;
};

declare namespace CodeMirror {
  interface Position { line: number; ch: number }
  interface Stream { pos: number; lineOracle?: { line: number }; skipToEnd(): void }
  interface Editor {
    getValue(): string;
    getLine(line: number): string | undefined;
    getCursor(): Position;
    lineCount(): number;
    lineInfo(line: number): { wrapClass?: string } | null;
    setSelection(from: Position, to: Position): void;
    replaceSelection(text: string): void;
    somethingSelected(): boolean;
    execCommand(name: string): void;
    setOption(name: string, value: number): void;
    swapDoc(text: object): void;
    markText(from: Position, to: Position, options: object): { clear(): void };
    addLineClass(line: number, where: string, name: string): object | null;
    removeLineClass(line: number | object, where: string, name: string): void;
    scrollIntoView(position: Position, margin: number): void;
    operation(work: () => void): void;
    on(event: string, listener: (editor: Editor, line: number) => void): void;
    focus(): void;
    refresh(): void;
  }
  function defineMode(name: string, make: () => { token(stream: Stream): string | null }): void;
  function Doc(text: string, mode: string): object;
}
declare function CodeMirror(parent: HTMLElement, options: object): CodeMirror.Editor;

declare class CompressionStream extends TransformStream { constructor(format: string); }
declare class DecompressionStream extends TransformStream { constructor(format: string); }
