// The machine of a recorded run. A step holds what changed on the way to it: registers (r), writes
// to memory (w), the names of a hand-written frame's slots (n), new arrays (a), the depth of
// calls (d), a new call (c) and the output's length (o). A step in code that is not shown is hidden (h).

class Machine {
  constructor(run) {
    this.run = run;
    this.outputBytes = Uint8Array.from(atob(run.output), (character) => character.charCodeAt(0));
    this.hasHiddenSteps = run.steps.some((step) => step.h);
    let depth = 0;
    this.depths = run.steps.map((step) => (depth = "d" in step ? step.d : depth));
    this.reset();
  }

  reset() {
    Object.assign(this, { index: -1, memory: new Map(), writeSteps: new Map(), slots: new Map(), arrays: new Map(), calls: [], outputLength: 0 });
    this.registers = this.run.registers.map(() => 0);
    for (const write of this.run.memory || []) this.write(...write);
  }

  write(address, size, value) {
    this.writeSteps.set(address, this.index);
    for (let byte = 0; byte < size; byte++) this.memory.set(address + byte, (value >> (8 * byte)) & 255);
  }

  // Returns undefined for memory that was never written. Addresses fit in the low 4 bytes.
  read(address, size) {
    let value = 0;
    for (let byte = 0; byte < Math.min(size, 4); byte++) value |= this.memory.get(address + byte) << (8 * byte);
    return this.memory.has(address) ? value : undefined;
  }

  // Going back starts again, which takes only milliseconds.
  goTo(index) {
    const last = this.run.steps.length - 1;
    let target = Math.max(0, Math.min(index, last));
    while (target < last && this.run.steps[target].h) target++;
    if (target < this.index) this.reset();
    while (this.index < target) this.apply(this.run.steps[++this.index]);
  }

  apply({ r = [], w = [], n = [], a = [], d = this.calls.length, c, o = this.outputLength }) {
    for (const [number, value] of r) this.registers[number] = value;
    for (const write of w) this.write(...write);
    for (const [address, size, meaning] of n) this.slots.set(address, { size, meaning, index: this.index });
    for (const [address, length, kind, label] of a) this.arrays.set(address, { length, kind, label });
    this.calls = c ? [...this.calls.slice(0, d - 1), [...c, this.index]] : this.calls.length > d ? this.calls.slice(0, d) : this.calls;
    this.outputLength = o;
  }

  isWrittenSince(address, index) {
    return this.writeSteps.get(address) >= index;
  }

  get stackPointer() {
    return this.registers[this.run.registers.indexOf(this.run.stackPointer)];
  }

  get step() {
    return this.run.steps[this.index];
  }

  get isAtEnd() {
    return this.index === this.run.steps.length - 1;
  }

  // The run may have gone on past the end of its recording.
  get output() {
    return new TextDecoder().decode(this.isAtEnd ? this.outputBytes : this.outputBytes.subarray(0, this.outputLength));
  }

  // The nearest step in that direction that passes `test`, or else the first or the last.
  seek(direction, test) {
    let index = this.index + direction;
    while (index >= 0 && index < this.run.steps.length - 1 && (this.run.steps[index].h || !test(index))) index += direction;
    return Math.max(0, index);
  }
}
