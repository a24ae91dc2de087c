// The report on control flow: the selected routine's graph before and after the selected pass.
// Graphviz has placed the blocks and the edges; its "plain" format gives them in inches, upwards.

const PIXELS_PER_INCH = 80;
const LONGEST_BLOCK_NAME = 17;

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// An edge is a row of Bezier curves, and ends in an arrow.
function drawEdge(points, { label, is_back: isBack }) {
  const [[fromX, fromY], [x, y]] = [points.at(-2), points.at(-1)];
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  return svgElement("g", { class: `edge ${label} ${isBack ? "back" : ""}` },
    svgElement("path", { d: `M${points[0]}C${points.slice(1).join(" ")}` }),
    svgElement("polygon", { points: "0,0 -8,-4 -8,4", transform: `translate(${x} ${y}) rotate(${degrees})` }),
    svgElement("text", { x: points[1][0] + 4, y: points[1][1] + 4 }, label.slice(0, 1).toUpperCase()));
}

function drawBlock(block, [x, y], [width, height], mark, pick) {
  const node = svgElement("g", { class: `node ${mark} ${block.loop_depth ? "in-loop" : ""}`, tabindex: 0, role: "button" },
    svgElement("title", {}, block.name),
    svgElement("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 4 }),
    svgElement("text", { x, y: y + 4, "text-anchor": "middle" }, block.name.slice(-LONGEST_BLOCK_NAME)));
  for (const event of ["click", "focus"]) node.addEventListener(event, () => pick(block.name));
  return node;
}

// `markOf` gives the class of a block.
function drawFlow(view, { blocks, shape }, markOf, pick) {
  if (!view.build.layouts) return note("Drawing this needs Graphviz, on the server.");
  if (shape < 0) return note(`Its ${blocks.length} blocks are too many to draw here. ppc -emit-cfg writes them as DOT.`);
  const [[, , width, height], ...parts] = view.build.layouts.split("stop\n")[shape].trim().split("\n")
    .map((line) => line.split(" "));
  const scale = (inches) => Math.round(inches * PIXELS_PER_INCH);
  const point = (x, y) => [scale(x) + 2, scale(height - y) + 2];
  const blockAt = (number) => blocks.find((block) => block.number === Number(number));
  return svgElement("svg", { width: scale(width) + 16, viewBox: `0 0 ${scale(width) + 16} ${scale(height) + 4}` }, ...parts.map(([kind, name, ...rest]) => {
    if (kind === "node") return drawBlock(blockAt(name), point(rest[0], rest[1]), rest.slice(2, 4).map(scale), markOf(blockAt(name)), pick);
    const points = Array.from({ length: rest[1] }, (_, index) => point(rest[2 + 2 * index], rest[3 + 2 * index]));
    return drawEdge(points, blockAt(name).edges.find(({ to }) => to === Number(rest[0])));
  }));
}

// The text of each block, by its name.
function blockTexts(view, graph) {
  const blocks = graph ? graph.blocks : [];
  const jump = ({ to, label }) => `${label ? `if ${label}, ` : ""}go to ${blocks.find(({ number }) => number === to).name}`;
  return new Map(blocks.map((block) => [block.name, [
    `${block.name}:${block.is_loop_head ? "  loop head" : ""}${block.dominator ? `  idom: ${block.dominator}` : ""}`,
    ...block.rows.map((number) => `  ${view.build.pool[number]}`), ...block.edges.map((edge) => `  ${jump(edge)}`)]]));
}

function flowReport(view) {
  if (!view.build.passes) return [note(TOO_LARGE)];
  const passes = passesOfRoutine(view);
  const chosen = passes.find((pass) => pass.name === view.pass) || passes.at(-1);
  const graphOf = (pass) => pass && view.build.graphs[pass.flow[view.routine]];
  const [before, after] = [graphOf(chosen.earlier), graphOf(chosen)];
  const [old, now] = [blockTexts(view, before), blockTexts(view, after)];
  const markOf = ({ name }) => (!before ? "" : !old.has(name) ? "new" : !now.has(name) ? "gone" : String(old.get(name)) === String(now.get(name)) ? "" : "edited");
  const code = element("pre", { id: "block" });
  const pick = (name) => code.replaceChildren(...diff((before ? old : now).get(name) || [], now.get(name) || []).map(diffRow));
  const names = [...now.keys(), ...old.keys()];
  pick(names.find((name) => markOf({ name })) || names[0]);
  const side = (title, graph) => element("div", { className: "scrolls flow" }, element("h3", {}, title), graph ? drawFlow(view, graph, markOf, pick) : note(INLINED));
  const legend = note("Click a block to read it. Green is new, red is gone, and yellow has changed. An orange edge goes back to the head of its loop. idom is the immediate dominator.");
  return [passPicker(view, passes, chosen), before ? side("Before", before) : "", side(`After ${chosen.name}`, after), element("div", { className: "scrolls block" }, code, legend)];
}
