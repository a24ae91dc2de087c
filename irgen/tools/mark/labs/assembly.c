// Judges what runs on the machine: assembly, and PP or IR once ppc has compiled it. Assembly is a
// whole program, or else routines that take the place of the reference's.
#include "irgen/tools/mark/judge.h"

#include "frontend/support/spelling.h"
#include "irgen/tools/machine/program.h"

static const char NO_ROUTINE[] =
    "it has no 'main', and no label that names a routine of the reference";

static char *describe(const Finding *finding) {
  int line = finding->place.range.begin.line;
  return line ? g_strdup_printf("line %d: %s", line, finding->text) : g_strdup(finding->text);
}

static void run_on_machine(void *machine, Attempt *attempt, int64_t most_steps,
                           size_t most_output) {
  const GString *text = attempt->trial->input;
  g_autoptr(GBytes) input = g_bytes_new_static(text->str, text->len);
  const Outcome *outcome =
      machine_run(machine, (RunOrder){input, .most_steps = most_steps, most_output});
  g_string_append_len(attempt->came.text, outcome->output->str, (gssize)outcome->output->len);
  g_array_append_vals(attempt->came.numbers, outcome->numbers->data, outcome->numbers->len);
  attempt->steps = outcome->steps;
  attempt->is_too_long = outcome->ending == RUN_TOO_LONG;
  for (guint i = 0; i < outcome->findings->len; i++) {
    const Finding *finding = &g_array_index(outcome->findings, Finding, i);
    if (finding->kind == FINDING_FAULT)
      attempt->trouble = describe(finding);
    else if (finding->kind == FINDING_CONVENTION && !attempt->breach)
      attempt->breach = describe(finding);
  }
  if (outcome->ending != RUN_ENDED && !attempt->trouble)
    attempt->trouble = g_strndup(outcome->error->str, strcspn(outcome->error->str, "\n"));
}

static void examine(Judgement *judgement, Machine *machine, Subject *subject, bool may_be_unfair) {
  bool is_exact = judgement->marker->exercise->is_exact || !judgement->has_convention;
  judgement_examine(judgement,
                    (Examination){subject, run_on_machine, machine, is_exact, may_be_unfair});
}

// `partner` is ppc's code, or NULL. Returns NULL after errors.
static Machine *assemble(const Judgement *judgement, const Unit *partner, const GPtrArray *own) {
  const Marker *marker = judgement->marker;
  g_assert(own->len > 0 && own->pdata);
  g_autoptr(GPtrArray) units =
      marker_units(marker, partner ? partner : own->pdata[0], partner ? own->pdata[0] : NULL);
  for (guint i = 1; i < own->len; i++)
    g_ptr_array_add(units, own->pdata[i]);
  Machine *machine = machine_new(marker->settings.target, units, marker->exercise->course);
  if (!machine)
    return NULL;
  const Unit *starter = partner ? partner : own->pdata[0];
  for (guint i = 0; !partner && i < own->len; i++)
    starter = image_start_label(machine_image(machine), own->pdata[i]) ? own->pdata[i] : starter;
  machine_start_in(machine, starter);
  return machine;
}

static Machine *build(Judgement *judgement, const Unit *partner, const GPtrArray *own) {
  Machine *machine = assemble(judgement, partner, own);
  if (!machine)
    judgement_take_errors(judgement);
  return machine;
}

void judge_compiled(Judgement *judgement, Form form) {
  Compilation *compilation =
      marker_read(judgement->marker, judgement_source(judgement), form, WARNINGS_HIDDEN);
  if (compilation && !compilation_has_main(compilation))
    complain("it has no main block");
  if (!compilation || !compilation_has_main(compilation) ||
      !pipeline_run(compilation, stage_last(FORM_CODE), NULL)) {
    judgement_take_errors(judgement);
    return;
  }
  g_autoptr(Program) program = program_new(judgement->marker->settings.target, compilation, NULL);
  g_autoptr(Machine) machine = build(judgement, NULL, program->units);
  judgement->routines = "the student's whole program";
  if (machine)
    examine(judgement, machine, &judgement->marker->whole, false);
}

static const Label *own_label(const Judgement *judgement, const Machine *machine,
                              const char *name) {
  for (guint i = 0; i < judgement->units->len; i++) {
    const Label *label = image_own_label(machine_image(machine), judgement->units->pdata[i], name);
    if (label && label->is_code)
      return label;
  }
  return NULL;
}

static bool is_replaced(const Judgement *judgement, const Machine *machine,
                        const PpRoutine *routine) {
  return routine->body && routine != judgement->marker->reference->pp->main &&
         own_label(judgement, machine, routine->name.text);
}

// Returns how many routines the answer replaces, and says whose run.
static int redirect(Judgement *judgement, Machine *machine, const Unit *partner) {
  const PpProgram *program = judgement->marker->reference->pp;
  g_autoptr(GString) own = g_string_new(""), others = g_string_new("");
  int count = 0;
  for (const PpRoutine *routine = program->routines; routine != program->main;
       routine = routine->next) {
    const char *name = routine->name.text;
    if (!is_replaced(judgement, machine, routine)) {
      g_string_append_printf(others, "%s, ", name);
      continue;
    }
    g_string_append_printf(own, "%s%s", count++ ? ", " : "", name);
    const char *symbols[] = {name, arena_printf(judgement->arena, "pp.%s", name)};
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
      if (image_own_label(machine_image(machine), partner, symbols[i]))
        machine_redirect(machine, image_own_label(machine_image(machine), partner, symbols[i]),
                         own_label(judgement, machine, name));
  }
  judgement->routines =
      arena_printf(judgement->arena, "the student's: %s; the reference's: %sthe main block",
                   count ? own->str : "none", others->str);
  return count;
}

static void examine_each_routine(Judgement *judgement) {
  Marker *marker = judgement->marker;
  const PpProgram *program = marker->reference->pp;
  g_autoptr(Machine) machine = marker->caller && !marker->has_given_inputs
                                   ? build(judgement, &marker->caller_unit, judgement->units)
                                   : NULL;
  if (machine)
    redirect(judgement, machine, &marker->caller_unit);
  for (const PpRoutine *routine = program->routines; machine && routine; routine = routine->next)
    if (is_replaced(judgement, machine, routine) && marker->routines[routine->index].program)
      examine(judgement, machine, &marker->routines[routine->index],
              !routine_stands_alone(judgement->arena, program, routine));
}

static const PpRoutine *first_missing(const Judgement *judgement, const Machine *machine,
                                      const char *label) {
  const PpProgram *program = judgement->marker->reference->pp;
  const PpRoutine *first = NULL;
  Suggestion suggestion = suggestion_for(label);
  for (const PpRoutine *routine = program->routines; routine != program->main;
       routine = routine->next)
    if (routine->body && !is_replaced(judgement, machine, routine)) {
      first = first ? first : routine;
      suggestion_consider(&suggestion, routine->name.text);
    }
  return suggestion.best ? pp_find_routine(program, suggestion.best) : first;
}

// Returns NULL unless the answer has code that nothing runs, while it lacks a routine.
static const char *find_unused(const Judgement *judgement, Machine *machine) {
  for (guint i = 0; i < judgement->units->len; i++) {
    const Label *unused = machine_unused_label(machine, judgement->units->pdata[i]);
    const PpRoutine *missing =
        unused && !pp_find_routine(judgement->marker->reference->pp, unused->name)
            ? first_missing(judgement, machine, unused->name)
            : NULL;
    if (missing)
      return arena_printf(judgement->arena,
                          "nothing runs its routine '%s', and it has none named '%s'", unused->name,
                          missing->name.text);
  }
  return NULL;
}

static bool has_required_routines(Judgement *judgement, Machine *machine) {
  for (const char **name = judgement->marker->exercise->routines; *name && !judgement->unbuilt;
       name++) {
    const GPtrArray *labels = machine_image(machine)->labels;
    Suggestion suggestion = suggestion_for(*name);
    for (guint i = 0; i < labels->len; i++)
      if (!((const Label *)labels->pdata[i])->unit->is_generated)
        suggestion_consider(&suggestion, ((const Label *)labels->pdata[i])->name);
    if (!own_label(judgement, machine, *name))
      judgement->unbuilt =
          arena_printf(judgement->arena,
                       suggestion.best ? "it has no routine '%s'; is '%s' meant to be it?"
                                       : "it has no routine '%s'%s",
                       *name, suggestion.best ? suggestion.best : "");
  }
  return !judgement->unbuilt;
}

// A student needs such data to assemble the file alone, but the reference does not see it.
static void excuse_own_globals(Judgement *judgement, const Machine *machine) {
  for (const PpVariable *global = judgement->marker->reference->pp->globals;
       global && judgement->wrong; global = global->next) {
    const Label *label =
        image_own_label(machine_image(machine), judgement->units->pdata[0], global->name.text);
    if (!label || label->is_code)
      continue;
    judgement->doubt = arena_printf(judgement->arena,
                                    "it has its own '%s', which hides the reference's global: %s",
                                    label->name, judgement->wrong);
    judgement->wrong = NULL;
  }
}

// The reference's code never earns points: with no routine replaced, nothing is run.
static void judge_routines(Judgement *judgement, Machine *machine) {
  Marker *marker = judgement->marker;
  if (!has_required_routines(judgement, machine))
    return;
  int count = redirect(judgement, machine, &marker->reference_unit);
  if (count > 0)
    examine(judgement, machine, &marker->whole, false);
  if (count > 0)
    examine_each_routine(judgement);
  excuse_own_globals(judgement, machine);
  const char *unused = *marker->exercise->routines ? NULL : find_unused(judgement, machine);
  if (unused)
    judgement_add_doubt(judgement, "%s", unused);
  else if (count == 0)
    judgement->unbuilt = NO_ROUTINE;
}

// Code that starts the file and never returns is a main block, whatever its label.
static bool is_whole_program(const Judgement *judgement, Machine *machine) {
  const Image *image = machine_image(machine);
  for (guint i = 0; i < judgement->units->len; i++) {
    const Unit *unit = judgement->units->pdata[i];
    uint64_t first = image_first_span(image, unit)->address;
    const char *name = machine_name_at(machine, first);
    bool is_routine = name && (pp_find_routine(judgement->marker->reference->pp, name) ||
                               machine_can_return(machine, first));
    if (image_start_label(image, unit) ||
        (!is_routine && image_first_span(image, unit)->place.source))
      return true;
  }
  return false;
}

static void judge_whole(Judgement *judgement) {
  g_autoptr(Machine) machine = build(judgement, NULL, judgement->units);
  judgement->routines = "the student's whole program";
  if (machine)
    examine(judgement, machine, &judgement->marker->whole, false);
}

// An exercise that names its routines takes only those, even from a file that has a main.
void judge_assembly(Judgement *judgement) {
  const Marker *marker = judgement->marker;
  judgement->has_convention = !judgement->is_project;
  g_autoptr(Machine) machine =
      judgement->is_project ? NULL : build(judgement, &marker->reference_unit, judgement->units);
  if (judgement->is_project ||
      (machine && !*marker->exercise->routines && is_whole_program(judgement, machine)))
    judge_whole(judgement);
  else if (machine)
    judge_routines(judgement, machine);
  judgement->breach = judgement->has_convention ? judgement->breach : NULL;
}

static Program *join(const Judgement *judgement, const Compilation *partner) {
  const Marker *marker = judgement->marker;
  Program *program = program_new(marker->settings.target, partner, NULL);
  if (partner)
    ((Unit *)program->units->pdata[0])->shares_globals = true;
  if (marker->support_unit.source)
    program_add(program, marker->support_unit);
  program_add(program, *(const Unit *)judgement->units->pdata[0]);
  return program;
}

json_t *judgement_replay(Judgement *judgement, PageOrder order) {
  const Marker *marker = judgement->marker;
  const Compilation *partner =
      marker_compile(judgement->is_on_routine ? marker->caller : marker->reference, LEVEL_G, true);
  const Program *program = partner ? join(judgement, partner) : NULL;
  Machine *machine =
      program ? assemble(judgement, program->units->pdata[0], judgement->units) : NULL;
  if (machine && !*marker->exercise->routines && is_whole_program(judgement, machine)) {
    machine_free(machine);
    program = join(judgement, NULL);
    machine = assemble(judgement, NULL, judgement->units);
  } else if (machine && has_required_routines(judgement, machine) &&
             redirect(judgement, machine, program->units->pdata[0]) == 0) {
    judgement->unbuilt = NO_ROUTINE;
  }
  if (judgement->unbuilt)
    complain("%s", judgement->unbuilt);
  return machine && !judgement->unbuilt ? page_data_of_assembly(program, machine, order) : NULL;
}
