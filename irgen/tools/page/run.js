// The Run report: controls, registers, the stack, globals, arrays and output.

const MOST_FRAMES = 60;
const MOST_SLOTS = 64;
const MOST_ELEMENTS = 1000;
const MOST_ARRAYS = 40;
const ELEMENTS_AT_FIRST = 320; // in all arrays; drawing many more would slow each step
const LEAST_ADDRESS = 0x400000;

const openedArrays = new Set();

const hex = (value) => `0x${value.toString(16)}`;

// A large word is taken for an address if it points into the machine's memory.
function shownValue(value) {
  if (value === undefined) return "?";
  const word = value >= 2 ** 31 && value < 2 ** 32 ? value | 0 : value;
  const isAddress = (word >= LEAST_ADDRESS && word < 0x420000) || (word >= 0x10000000 && word < 0x14000000) || (word >= 0x7f800000 && word < 0x7ffff100);
  return isAddress ? hex(word) : String(word);
}

const changeMark = (machine, address) => (machine.index > 0 && machine.isWrittenSince(address, machine.index) ? "changed" : "");

function valueCell(machine, address, size, show = shownValue) {
  return element("td", { className: changeMark(machine, address) }, show(machine.read(address, size)));
}

function registersPart(machine) {
  const changed = new Set(machine.index > 0 ? (machine.step.r || []).map(([number]) => number) : []);
  return [element("div", {}, ...machine.run.registers.map((name, number) => name && element("span", { className: changed.has(number) ? "changed" : "" },
    element("span", { className: "register" }, name.padEnd(5)), shownValue(machine.registers[number]))))];
}

// ppc knows its own frames' slots. Any other is named for what the call has stored in it.
function slotsOf(machine, depth) {
  const [name, top, isHandwritten, firstStep] = machine.calls[depth];
  const floor = depth + 1 < machine.calls.length ? machine.calls[depth + 1][1] : machine.stackPointer;
  const known = isHandwritten ? [] : machine.run.routines[name].map(([offset, size, meaning]) => ({ address: top + offset, size, meaning, isGiven: offset >= 0 }));
  const slots = [...known];
  const next = machine.calls[depth + 1];
  const isCallees = (address) => next && !next[2] && machine.run.routines[next[0]].some(([offset]) => next[1] + offset === address);
  for (let address = floor, count = 0; address < top && count < MOST_SLOTS; count++) {
    const stored = machine.slots.get(address);
    const own = known.find((slot) => slot.address <= address && address < slot.address + slot.size);
    const isSet = machine.isWrittenSince(address, firstStep);
    const size = Math.max(4, own ? own.size : isSet && stored ? stored.size : 4);
    if (!own && !isCallees(address) && (isSet || isHandwritten))
      slots.push({ address, size, meaning: !isSet ? "" : isHandwritten && stored ? stored.meaning : "for a call" });
    address += size;
  }
  return slots.sort((a, b) => b.address - a.address).map((slot) => ({ ...slot, isSet: slot.isGiven || machine.isWrittenSince(slot.address, firstStep) }));
}

// As in the Frames report, addresses fall down the page.
function stackPart(machine, view) {
  const pointer = machine.run.stackPointer;
  // Of code that is hidden, only a frame that calls the student's is shown, since it has the arguments.
  const isHidden = (depth) => machine.hasHiddenSteps && !machine.calls[depth]?.[2];
  const frames = [...machine.calls.entries()].slice(-MOST_FRAMES).filter(([depth]) => !isHidden(depth) || !isHidden(depth + 1)).flatMap(([depth, [name, top, , firstStep]]) => {
    const draw = ({ address, size, meaning, isSet }) => {
      const line = isSet && meaning.startsWith("return address") && firstStep > 0 && !machine.run.steps[firstStep - 1].h ? view.lineOfStep(firstStep - 1) : 0;
      return [hex(address), meaning, isSet ? valueCell(machine, address, size, (value) => shownValue(value) + (line ? `, in line ${line}` : "")) : "not set"];
    };
    const slots = slotsOf(machine, depth);
    const heading = element("th", { className: "label", colSpan: 3 }, isHidden(depth) ? "the caller" : name === "_main" ? "main block" : name);
    // Arguments lie in the caller's frame.
    return [...slots.filter(({ address }) => address >= top).map(draw), [heading], ...slots.filter(({ address }) => address < top).map(draw)];
  });
  const hidden = machine.calls.length - MOST_FRAMES;
  return [hidden > 0 ? note(`under ${hidden} more frames`) : "", table([...frames, [hex(machine.stackPointer), `\u2190 ${pointer}`]])];
}

// An array goes by the globals and the elements that hold it, or else by its label or its address.
function nameArrays(machine) {
  const names = new Map([...machine.arrays].filter(([, { label }]) => label).map(([address, { label }]) => [address, label.split(".")[1]]));
  for (const { name, address, size, kind } of machine.run.globals)
    if (kind === "array" && machine.arrays.has(machine.read(address, size))) names.set(machine.read(address, size), name);
  for (const [address, name] of names) {
    const { length, kind } = machine.arrays.get(address);
    for (let index = 0; kind === 2 && index < Math.min(length, MOST_ELEMENTS); index++) {
      const row = machine.read(address + index * machine.run.word, 4);
      if (machine.arrays.has(row) && !names.has(row)) names.set(row, `${name}[${index}]`);
    }
  }
  return names;
}

const showBoolean = (value = 0) => String((value & 1) !== 0);
const showInteger = (value = 0) => String(value);

// It shows `share` elements, from the start or around the one that has changed, until more are asked for.
function drawArray(view, address, { length, kind }, name, share) {
  const { machine } = view;
  const size = [1, 4, machine.run.word, 1][kind];
  const show = [showBoolean, showInteger, (value) => (machine.arrays.has(value) ? hex(value) : "nil"), showInteger][kind];
  const count = Math.min(length, openedArrays.has(address) ? MOST_ELEMENTS : share);
  const changed = (machine.step.w || []).map(([at]) => Math.floor((at - address) / size)).find((index) => index >= count && index < length);
  const first = changed ? changed + 1 - count : 0;
  const cells = Array.from({ length: count }, (_, offset) => element("span", { className: changeMark(machine, address + (first + offset) * size) },
    element("small", {}, String(first + offset)), show(machine.read(address + (first + offset) * size, size))));
  const more = count < Math.min(length, MOST_ELEMENTS) ? element("button", { onclick: () => openedArrays.add(address) && drawMachine(view) }, "More") : "...";
  return element("div", { className: "array" }, element("h4", {}, `${name ? `${name}, at ` : ""}${hex(address)}, of length ${length}`),
    ...cells, count < length ? more : "");
}

// Hand-written data is shown as text if that is what it looks like, and otherwise as words.
function dataOf(machine, address, size) {
  const bytes = Array.from({ length: size }, (_, index) => machine.read(address + index, 1) & 255);
  const text = bytes.includes(0) ? bytes.slice(0, bytes.indexOf(0)) : bytes;
  if ((text.length > 1 || size < 4) && text.length + 4 >= size && text.every((byte) => (byte >= 32 && byte < 255) || byte === 10 || byte === 9))
    return JSON.stringify(new TextDecoder().decode(Uint8Array.from(text)));
  const isWords = address % 4 === 0 && size >= 4;
  return (isWords ? Array.from({ length: size >> 2 }, (_, index) => shownValue(machine.read(address + 4 * index, 4))) : bytes).join(", ");
}

function memoryPart(machine, view) {
  const shows = { integer: showInteger, boolean: showBoolean, array: (value) => (machine.arrays.has(value) ? hex(value) : "nil") };
  const globals = machine.run.globals.map(({ name, address, size, kind }) => [name,
    kind === "data" ? dataOf(machine, address, size) : valueCell(machine, address, size, shows[kind])]);
  const names = nameArrays(machine);
  const arrays = [...machine.arrays].slice(-MOST_ARRAYS);
  return [table(globals), ...arrays.map(([address, array]) => drawArray(view, address, array, names.get(address), Math.floor(ELEMENTS_AT_FIRST / arrays.length)))];
}

function endingOf({ steps, error, limit, count, hasEnded, isFull }) {
  const number = (value) => value.toLocaleString("en");
  const cut = steps.at(-1).i >= 0 ? `The recording stops here, after ${number(limit)} steps.` : "";
  const rest = hasEnded ? error || `The program has ended${cut ? `, after ${number(count)}` : ""}.`
    : `${error}${isFull ? "The program was stopped, since it wrote so much." : count > limit ? `The program had not ended after ${number(count)}.` : ""}`;
  return `${cut}\n${rest}`.trim();
}

function outputPart(machine, { host }) {
  const { error, hasEnded, isFull } = machine.run;
  const more = host.runLonger && !hasEnded && !isFull ? element("button", { onclick: host.runLonger }, "Run longer") : "";
  const ending = element("pre", { id: "ending", className: error ? "removed" : "comment" }, endingOf(machine.run));
  return [element("pre", { id: "output" }, machine.output), ...(machine.isAtEnd ? [ending, more] : [])];
}

// `lineOf` gives the source line of a step. If the run `goesRound`, a move on from its end starts it again.
function runMoves(machine, lineOf, isBreakpoint, goesRound) {
  const byLine = (direction, overCalls) => {
    const [line, depth] = [lineOf(machine.index), machine.depths[machine.index]];
    const isNew = (index) => (machine.depths[index] === depth ? lineOf(index) !== line : !overCalls || machine.depths[index] < depth);
    let index = machine.seek(direction, isNew);
    while (direction < 0 && index > 0 && lineOf(index - 1) === lineOf(index) && machine.depths[index - 1] === machine.depths[index]) index--;
    return index;
  };
  const onward = (move) => () => (goesRound && machine.isAtEnd ? 0 : move());
  const toBreakpoint = () => {
    if (goesRound && machine.isAtEnd) machine.reset();
    return machine.seek(1, isBreakpoint);
  };
  return [
    ["v", "\u25c2 Continue", () => machine.seek(-1, isBreakpoint)],
    ["[", "\u25c2 Over", () => byLine(-1, true)],
    ["<", "\u25c2 Line", () => byLine(-1, false)],
    [",", "\u25c2 Step", () => machine.seek(-1, () => true)],
    [".", "Step \u25b8", onward(() => machine.seek(1, () => true))],
    [">", "Line \u25b8", onward(() => byLine(1, false))],
    ["]", "Over \u25b8", onward(() => byLine(1, true))],
    ["c", "Continue \u25b8", toBreakpoint],
  ];
}

// The controls are made once, so that the slider stays under the pointer as it is dragged.
function runReport(view) {
  const { machine } = view;
  const buttons = view.moves.map(([key, title, move]) => element("button", { title: `Key: ${key}`, onclick: () => view.goToStep(move()) }, title));
  const slider = element("input", { id: "slider", type: "range", min: 0, max: machine.run.steps.length - 1, oninput: () => view.goToStep(Number(slider.value)) });
  const breakpoint = element("button", { title: "Makes Continue stop at the chosen line. Key: b", onclick: view.toggleBreakpoint }, "Breakpoint");
  slider.setAttribute("aria-label", "Step");
  queueMicrotask(() => drawMachine(view));
  return [element("div", { className: "controls" }, element("div", { className: "group" }, ...buttons), breakpoint, slider, element("span", { id: "step" })),
    element("div", { className: "machine", id: "machine" })];
}

// Each part keeps its place. It scrolls only to show what has changed, or else the end of the output
// and of the stack.
function drawMachine(view) {
  const { machine } = view;
  const whole = document.getElementById("machine");
  if (!whole) return;
  const parts = [["Output", outputPart], ["Registers", registersPart], ["Stack", stackPart], ["Globals and arrays", memoryPart]];
  document.getElementById("slider").value = machine.index;
  document.getElementById("step").textContent = `step ${machine.index} of ${machine.run.steps.length - 1}`;
  if (whole.children.length === 0) whole.append(...parts.map(([title]) => element("div", { className: title.split(" ")[0].toLowerCase() })));
  parts.forEach(([title, draw], index) => {
    const part = whole.children[index];
    const { scrollTop, scrollHeight } = part;
    part.replaceChildren(element("h3", {}, title), ...draw(machine, view));
    const changed = draw === registersPart ? null : part.querySelector(".changed");
    part.scrollTop = part.scrollHeight !== scrollHeight && (draw === outputPart || draw === stackPart) ? part.scrollHeight : scrollTop;
    const below = changed ? changed.getBoundingClientRect().bottom - part.getBoundingClientRect().bottom : 0;
    if (below > 0 || below < rowHeight() * 2 - part.clientHeight) part.scrollTop += below;
  });
}
