// The Run report: controls, registers, the stack, globals, arrays and output.

const MOST_FRAMES = 60;
const MOST_SLOTS = 64;
const MOST_ELEMENTS = 64;
const MOST_ARRAYS = 40;
const LEAST_ADDRESS = 0x400000;

const hex = (value) => `0x${value.toString(16)}`;

// A large word is taken for an address if it points into the machine's memory.
function shownValue(value) {
  if (value === undefined) return "?";
  const word = value >= 2 ** 31 && value < 2 ** 32 ? value | 0 : value;
  const isAddress = (word >= LEAST_ADDRESS && word < 0x420000) || (word >= 0x10000000 && word < 0x14000000) || (word >= 0x7f800000 && word < 0x7ffff100);
  return isAddress ? hex(word) : String(word);
}

function valueCell(machine, address, size) {
  const isChanged = (machine.step.w || []).some(([written]) => written === address);
  return element("td", { className: isChanged ? "changed" : "" }, shownValue(machine.read(address, size)));
}

function registersPart(machine) {
  const changed = new Set(machine.index > 0 ? (machine.step.r || []).map(([number]) => number) : []);
  return [element("div", {}, ...machine.run.registers.map((name, number) => name && element("span", { className: changed.has(number) ? "changed" : "" },
    element("span", { className: "register" }, name.padEnd(5)), shownValue(machine.registers[number]))))];
}

// A hand-written frame is all that lies between its call and the next. Each slot is named for what
// the call has stored in it.
function handwrittenSlots(machine, depth) {
  const [, top, , firstStep] = machine.calls[depth];
  const { registers, stackPointer } = machine.run;
  const floor = depth + 1 < machine.calls.length ? machine.calls[depth + 1][1] : machine.registers[registers.indexOf(stackPointer)];
  const rows = [];
  for (let address = floor; address < top && rows.length < MOST_SLOTS;) {
    const slot = machine.slots.get(address);
    const isSet = slot && slot.index >= firstStep;
    rows.push([hex(address), isSet ? slot.meaning : "", isSet ? valueCell(machine, address, slot.size) : "not set"]);
    address += isSet ? Math.max(slot.size, 4) : 4;
  }
  return rows;
}

// The innermost frame comes first, since it is the one that changes.
function stackPart(machine) {
  const frames = [...machine.calls.entries()].slice(-MOST_FRAMES).reverse().flatMap(([depth, [name, top, isHandwritten]]) => [
    [element("th", { className: "label", colSpan: 3 }, name === "_main" ? "main block" : name)],
    ...(isHandwritten ? handwrittenSlots(machine, depth)
      : [...machine.run.routines[name]].reverse().map(([offset, size, meaning]) => [hex(top + offset), meaning, valueCell(machine, top + offset, size)])),
  ]);
  const hidden = machine.calls.length - MOST_FRAMES;
  return [table(frames), hidden > 0 ? note(`and ${hidden} more frames`) : ""];
}

function elementsOf(machine, address, { length, kind }) {
  const size = [1, 4, machine.run.word, 1][kind];
  const shown = (value = 0) => (kind === 0 ? String(value !== 0) : kind === 1 ? value : kind === 3 ? value & 255 : machine.arrays.has(value) ? hex(value) : "nil");
  const elements = Array.from({ length: Math.min(length, MOST_ELEMENTS) }, (_, index) => shown(machine.read(address + index * size, size)));
  return `[${elements.join(", ")}${length > MOST_ELEMENTS ? `, ... ${length} in all` : ""}]`;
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

function memoryPart(machine) {
  const globals = machine.run.globals.map(({ name, address, size, kind }) => [name,
    kind === "data" ? dataOf(machine, address, size) : kind === "array" && !machine.arrays.has(machine.read(address, size)) ? "nil" : valueCell(machine, address, size)]);
  const arrays = [...machine.arrays].slice(-MOST_ARRAYS).map(([address, array]) => element("pre", {}, `${hex(address)} ${elementsOf(machine, address, array)}`));
  return [table(globals), ...arrays];
}

function outputPart(machine) {
  const { steps, error, limit } = machine.run;
  const isLast = machine.index === steps.length - 1;
  const ending = machine.step.i >= 0 ? `The recording stops here, after ${limit} steps.` : error || "The program has ended.";
  return [element("pre", { id: "output" }, machine.output), isLast ? element("pre", { id: "ending", className: error ? "removed" : "comment" }, ending) : ""];
}

// `lineOf` gives the source line of a step.
function runMoves(machine, lineOf) {
  const byLine = (direction, overCalls) => {
    const [line, depth] = [lineOf(machine.index), machine.depths[machine.index]];
    const isNew = (index) => (machine.depths[index] === depth ? lineOf(index) !== line : !overCalls || machine.depths[index] < depth);
    let index = machine.seek(direction, isNew);
    while (direction < 0 && index > 0 && lineOf(index - 1) === lineOf(index) && machine.depths[index - 1] === machine.depths[index]) index--;
    return index;
  };
  return [
    ["[", "\u25c2 Over", () => byLine(-1, true)],
    ["<", "\u25c2 Line", () => byLine(-1, false)],
    [",", "\u25c2 Step", () => machine.index - 1],
    [".", "Step \u25b8", () => machine.index + 1],
    [">", "Line \u25b8", () => byLine(1, false)],
    ["]", "Over \u25b8", () => byLine(1, true)],
  ];
}

// The controls are made once, so that the slider stays under the pointer as it is dragged.
function runReport(view) {
  const { machine } = view;
  const buttons = view.moves.map(([key, title, move]) => element("button", { title: `Key: ${key}`, onclick: () => view.goToStep(move()) }, title));
  const slider = element("input", { id: "slider", type: "range", min: 0, max: machine.run.steps.length - 1, oninput: () => view.goToStep(Number(slider.value)) });
  slider.setAttribute("aria-label", "Step");
  queueMicrotask(() => drawMachine(machine));
  return [element("div", { className: "controls" }, element("div", { className: "group" }, ...buttons), slider, element("span", { id: "step" })),
    element("div", { className: "machine", id: "machine" })];
}

function drawMachine(machine) {
  if (!document.getElementById("machine")) return;
  const parts = [["Output", outputPart], ["Registers", registersPart], ["Stack, innermost first", stackPart], ["Globals and arrays", memoryPart]];
  document.getElementById("slider").value = machine.index;
  document.getElementById("step").textContent = `step ${machine.index} of ${machine.run.steps.length - 1}`;
  document.getElementById("machine").replaceChildren(...parts.map(([title, part]) => element("div", { className: title.split(/\W/)[0].toLowerCase() }, element("h3", {}, title), ...part(machine))));
}
