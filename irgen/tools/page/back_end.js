// The reports on passes and on registers, for the selected routine.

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

// Those that changed the routine or said something of it, and the first in each language.
function passesOfRoutine(view) {
  const { first, last } = view.program.routines.find((routine) => routine.name === view.routine);
  return view.build.passes.map((pass) => ({ ...pass, texts: rowsOf(pass, view) })).map((pass, index, all) => ({
    ...pass,
    earlier: index > 0 && all[index - 1].form === pass.form ? all[index - 1] : null,
    remarks: pass.remarks.filter(({ line }) => line >= first && line <= last).map(({ line, text }) => `line ${line}: ${text}`),
  })).filter((pass) => !pass.earlier || pass.remarks.length || pass.earlier.texts.join("\n") !== pass.texts.join("\n"));
}

function passPicker(view, passes, chosen) {
  const options = passes.map((pass) => element("option", { selected: pass === chosen }, pass.name));
  const picker = element("select", { id: "pass", size: 2, onchange: () => view.pickPass(picker.value) }, ...options);
  picker.setAttribute("aria-label", "Pass");
  return picker;
}

const diffRow = ([mark, text]) => element("div", { className: { "+": "added", "-": "removed", " ": "" }[mark] }, `${mark} ${text}`);

function passesReport(view) {
  if (!view.build.passes) return [note(TOO_LARGE)];
  const passes = passesOfRoutine(view);
  const chosen = passes.find((pass) => pass.name === view.pass) || passes[0];
  const steps = diff((chosen.earlier || chosen).texts, chosen.texts);
  const isNear = (index) => !chosen.earlier || steps.slice(Math.max(0, index - DIFF_CONTEXT), index + DIFF_CONTEXT + 1).some(([mark]) => mark !== " ");
  const rows = steps.flatMap((step, index) => (isNear(index) ? [diffRow(step)] : index > 0 && isNear(index - 1) ? [element("div", {}, "...")] : []));
  return [passPicker(view, passes, chosen), element("div", { className: "scrolls" }, note(`${chosen.description}.`), element("pre", {}, chosen.remarks.join("\n"), ...rows))];
}

function registersReport(view) {
  if (!view.build.registers) return [note(TOO_LARGE)];
  const code = partOf(view.build.registers, view.routine);
  if (!code) return [note(INLINED)];
  const { rows } = code;
  const names = [...new Set(rows.flatMap((row) => row.live || []))].filter((name) => name !== "...");
  const shown = names.length * rows.length > 20000 ? names.filter((name) => /^%\D/.test(name)).slice(0, 30) : names;
  const heading = ["Virtual register, while it is live\nThe register that it is given", ...shown.map((name) => `${name}\n${code.given[name] || ""}`)]
    .map((text) => element("th", { className: "register" }, text));
  const liveAt = (index) => rows[index].live || (index > 0 && !rows[index].text.startsWith("  bb.") ? liveAt(index - 1) : []);
  const cells = (row, index) => [element("td", { className: row.live ? "" : "comment" }, row.text.slice(0, 60)),
    ...shown.map((name) => element("td", { className: liveAt(index).includes(name) ? "live" : "" }))];
  const omitted = names.length - shown.length;
  return [table([heading, ...rows.map(cells)], "ranges"), omitted > 0 ? note(`${omitted} more registers are left out. ppc -dmir shows them all.`) : ""];
}
