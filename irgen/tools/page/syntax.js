// Syntax colours. Each language is one pattern, whose group names are the style sheet's classes.

const NUMBER = /(?<number>(?<![\w.])-?\d\w*)/;

function language(...patterns) {
  return new RegExp([...patterns, NUMBER].map((pattern) => pattern.source).join("|"), "gi");
}

function keywords(words) {
  return new RegExp(`(?<keyword>(?<![\\w.])(?:${words.trim().split(/\s+/).join("|")})\\b)`);
}

const PASCAL = language(
  /(?<comment>\/\/.*|\(\*[^]*?\*\)|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})/,
  /(?<string>'[^'\n]*')/,
  keywords(`and array begin boolean byte const div do downto else end external false for function if integer
    longint mod new nil not of or procedure program repeat step then to true until valid var while`),
  /(?<register>\b(?:global|alloc|linear|write|writeln|writechar|read|readln|readchar|length)\b)/,
);

const LLVM = language(
  /(?<string>c?"[^"]*")/,
  /(?<comment>;.*)/,
  /(?<label>^[\w.]+:|@[\w.]+)/,
  /(?<register>%[\w.]+)/,
  /(?<keyword>(?<== )[a-z_]+|(?<=^ *)[a-z_]+(?= |$))/,
);

const ASSEMBLY = language(
  /(?<string>"(?:[^"\\]|\\.)*")/,
  /(?<comment>#(?![-\d]).*|\/\/.*)/,
  /(?<label>^\s*[\w.$]+:)/,
  /(?<register>[%$][a-z]\w*|\$\d\d?\b|\b[wx](?:\d\d?|zr)\b)/,
  /(?<keyword>(?<=^\s+)[\w.]+)/,
);

// Cuts text into [class, text] pieces.
function colour(text, pattern) {
  const pieces = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    pieces.push(["", text.slice(end, match.index)], [kind, match[0]]);
    end = match.index + match[0].length;
  }
  return [...pieces, ["", text.slice(end)]];
}

// Returns a function from a line's index to its pieces. Pascal's comments span lines, so it is
// coloured whole; the much longer listings are coloured as they come into view.
function colourLines(lines, pattern) {
  if (pattern !== PASCAL) return (index) => colour(lines[index], pattern);
  const coloured = [[]];
  for (const [kind, text] of colour(lines.join("\n"), pattern)) {
    text.split("\n").forEach((part, index) => {
      if (index > 0) coloured.push([]);
      coloured.at(-1).push([kind, part]);
    });
  }
  return (index) => coloured[index];
}
