// The reports on passes, control flow and registers, for the selected routine.

const TOO_LARGE = "This program is too large for this view here. Use ppc's option for it, with -routine.";
const INLINED = "This routine has no code of its own at this level.";
const LONGEST_DIFF = 4e6;
const DIFF_CONTEXT = 3;

const partOf = (functions, routine) => Object.values(functions).find((part) => part.routine === routine);

// Returns [mark, row] pairs, by the longest common subsequence.
function diff(before, after) {
  if (before.length * after.length > LONGEST_DIFF)
    return [...before.map((row) => ["-", row]), ...after.map((row) => ["+", row])];
  const common = Array.from({ length: before.length + 1 }, () => new Uint16Array(after.length + 1));
  for (let i = before.length - 1; i >= 0; i--)
    for (let j = after.length - 1; j >= 0; j--)
      common[i][j] = before[i] === after[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  const steps = [];
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    if (before[i] === after[j]) steps.push([" ", before[i++], j++]);
    else if (j === after.length || (i < before.length && common[i + 1][j] >= common[i][j + 1])) steps.push(["-", before[i++]]);
    else steps.push(["+", after[j++]]);
  }
  return steps;
}

function rowsOf(pass, view) {
  const texts = pass.rows.map((number) => view.build.pool[number]);
  const routines = routinesOf(pass.routines, texts.length);
  return texts.filter((_, row) => routines[row] === view.routine);
}

function passesReport(view) {
  if (!view.build.passes) return [note(TOO_LARGE)];
  const { first, last } = view.program.routines.find((routine) => routine.name === view.routine);
  const passes = view.build.passes.map((pass) => ({ ...pass, texts: rowsOf(pass, view) })).map((pass, index, all) => ({
    ...pass,
    before: index > 0 && all[index - 1].form === pass.form ? all[index - 1].texts : null,
    remarks: pass.remarks.filter(({ line }) => line >= first && line <= last).map(({ line, text }) => `line ${line}: ${text}`),
  })).filter((pass) => !pass.before || pass.remarks.length || pass.before.join("\n") !== pass.texts.join("\n"));
  const chosen = passes.find((pass) => pass.name === view.pass) || passes[0];
  const options = passes.map((pass) => element("option", { selected: pass === chosen }, pass.name));
  const picker = element("select", { id: "pass", size: 2, onchange: () => view.pickPass(picker.value) }, ...options);
  picker.setAttribute("aria-label", "Pass");
  picker.style.maxWidth = "none";
  const steps = diff(chosen.before || chosen.texts, chosen.texts);
  const isNear = (index) => !chosen.before || steps.slice(Math.max(0, index - DIFF_CONTEXT), index + DIFF_CONTEXT + 1).some(([mark]) => mark !== " ");
  const rows = steps.flatMap(([mark, text], index) => (isNear(index)
    ? [element("div", { className: { "+": "added", "-": "removed", " ": "" }[mark] }, `${mark} ${text}`)]
    : index > 0 && isNear(index - 1) ? [element("div", {}, "...")] : []));
  return [picker, element("div", { className: "scrolls" }, note(`${chosen.description}.`), element("pre", {}, chosen.remarks.join("\n"), ...rows))];
}

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// The blocks stand in a column, and each edge runs down or up the margin. Edges that pass the same
// height have different lanes, the shorter nearer the blocks.
function drawEdges(column, blocks, edges) {
  const LANE_WIDTH = 9;
  const routes = edges.map(([from, to, label]) => ({
    label,
    start: blocks.get(from).offsetTop + blocks.get(from).offsetHeight - (label.includes("true") ? 22 : 8),
    end: blocks.get(to).offsetTop + 12,
  })).sort((a, b) => Math.abs(a.end - a.start) - Math.abs(b.end - b.start));
  const overlap = (a, b) => Math.max(Math.min(a.start, a.end), Math.min(b.start, b.end)) <= Math.min(Math.max(a.start, a.end), Math.max(b.start, b.end));
  routes.forEach((route, index) => {
    const taken = new Set(routes.slice(0, index).filter((other) => overlap(route, other)).map(({ lane }) => lane));
    for (route.lane = 0; taken.has(route.lane);) route.lane++;
  });
  const margin = 80 + LANE_WIDTH * Math.max(0, ...routes.map(({ lane }) => lane));
  column.style.paddingLeft = `${margin}px`;
  column.append(svgElement("svg", { width: margin, height: 1 }, ...routes.flatMap(({ label, start, end, lane }) => {
    const colour = label.includes("back") ? "var(--number)" : "var(--ink)";
    const path = `M${margin} ${start}H${margin - 76 - LANE_WIDTH * lane}V${end}H${margin}m-7 -4l7 4l-7 4`;
    return [svgElement("path", { d: path, fill: "none", style: `stroke: ${colour}` }),
      svgElement("text", { x: margin - 3, y: start - 2, "text-anchor": "end" }, label)];
  })));
}

function flowReport(view) {
  if (!view.build.cfg) return [note(TOO_LARGE)];
  const graph = partOf(view.build.cfg, view.routine);
  if (!graph) return [note(INLINED)];
  const blocks = new Map(graph.blocks.map((block) => {
    const title = `${block.name}${block.is_loop_head ? "  loop head" : ""}${block.dominator ? `  idom: ${block.dominator}` : ""}`;
    const targets = block.edges.map(({ to, label }) => `${label ? `if ${label}, ` : ""}go to ${graph.blocks.find(({ number }) => number === to).name}`);
    const text = [...block.rows.map((row) => row.text), ...targets].join("\n");
    return [block.number, element("div", { className: block.loop_depth ? "block in-loop" : "block" }, element("h3", {}, title), text)];
  }));
  const edges = graph.blocks.flatMap((block) => block.edges.map((edge) => [block.number, edge.to, [edge.label, edge.is_back && "back"].filter(Boolean).join(", ")]));
  const column = element("div", { className: "blocks" }, ...blocks.values());
  queueMicrotask(() => drawEdges(column, blocks, edges));
  return [column, note("The optimised IR. An orange bar marks a loop's blocks, and idom is the immediate dominator.")];
}

function registersReport(view) {
  if (!view.build.registers) return [note(TOO_LARGE)];
  const code = partOf(view.build.registers, view.routine);
  if (!code) return [note(INLINED)];
  const { rows } = code;
  const names = [...new Set(rows.flatMap((row) => row.live || []))].filter((name) => name !== "...");
  const shown = names.length * rows.length > 20000 ? names.filter((name) => /^%\D/.test(name)).slice(0, 30) : names;
  const heading = ["Virtual registers, while live:", ...shown].map((name) => element("th", { className: "register" }, name));
  const liveAt = (index) => rows[index].live || (index > 0 && !rows[index].text.startsWith("  bb.") ? liveAt(index - 1) : []);
  const cells = (row, index) => [element("td", { className: row.live ? "" : "comment" }, row.text.slice(0, 60)),
    ...shown.map((name) => element("td", { className: liveAt(index).includes(name) ? "live" : "" }))];
  const omitted = names.length - shown.length;
  return [table([heading, ...rows.map(cells)], "ranges"), omitted > 0 ? note(`${omitted} more registers are left out. ppc -dmir shows them all.`) : ""];
}
