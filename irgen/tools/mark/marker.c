// Reads the reference, finds its inputs, and has ppc compile it. Each build is a job of its own.
#include "irgen/tools/mark/marker.h"

#include "frontend/support/files.h"
#include "irgen/tools/machine/program.h"

enum {
  MOST_OWN_STEPS = 100000000,
  MOST_SUPPORT_STEPS = 1000000,
  MOST_OUTPUT = 2 << 20,
  FULLY_TRIED_ROUTINES = 3
};

Compilation *marker_read(const Marker *marker, const Source *source, Form form,
                         WarningMode warnings) {
  Settings settings = program_settings(marker->settings);
  settings.keeps_address_size = form == FORM_UPP;
  g_autoptr(Compilation) compilation =
      compilation_new((Input){source, form, STANDARD_PPC, NO_EXPORTS, warnings}, settings);
  return pipeline_run(compilation, stage_named(form == FORM_IR ? "read-ir" : "read-upp"), NULL)
             ? g_steal_pointer(&compilation)
             : NULL;
}

GPtrArray *marker_units(const Marker *marker, const Unit *first, const Unit *second) {
  const Unit *all[] = {second ? first : NULL,
                       marker->support_unit.source ? &marker->support_unit : NULL,
                       second ? second : first};
  GPtrArray *units = g_ptr_array_new();
  for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
    if (all[i])
      g_ptr_array_add(units, (void *)all[i]);
  return units;
}

static bool takes_array(const PpRoutine *routine) {
  bool takes = routine->result && pp_type_is_array(routine->result->type);
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    takes |= pp_type_is_array(formal->type);
  return takes;
}

static bool has_support_for_externals(const Marker *marker) {
  for (const PpRoutine *routine = marker->reference->pp->routines; routine;
       routine = routine->next) {
    if (!routine->body && !marker->support_unit.source)
      return complain("the reference's routine '%s' is external; an exercise supplies it, with "
                      "'support = FILE'",
                      routine->name.text);
    if (!routine->body && takes_array(routine))
      return complain(
          "the external routine '%s' takes or gives an array, so it must be supplied in PP",
          routine->name.text);
  }
  return true;
}

// The teacher's assembly is trusted, as ppc's own code is.
static bool add_support(Marker *marker) {
  const char *path = marker->exercise->support;
  const Source *source = source_read(marker->arena, path, SOURCE_MAX_BYTES);
  if (!source || path_is_assembly(path)) {
    marker->support_unit =
        (Unit){source, source ? neighbours_gather(source, neighbour_read, (void *)path) : NULL,
               .is_generated = true};
    return source;
  }
  g_autoptr(Compilation) support = marker_read(marker, source, FORM_PP, WARNINGS_HIDDEN),
                         alone = marker->reference;
  marker->reference =
      support ? marker_read(marker, source_with_support(marker->arena, alone->pp, support->pp),
                            FORM_PP, WARNINGS_HIDDEN)
              : NULL;
  return marker->reference;
}

Marker *marker_new(Arena *arena, const Exercise *exercise, Settings settings) {
  settings.target = exercise->target;
  settings.level = LEVEL_2;
  g_autoptr(Marker) marker = ARENA_NEW(arena, Marker, arena, exercise, settings,
                                       .textbook_count = -1, .optimised_count = -1);
  const Source *source = source_read(arena, exercise->reference, SOURCE_MAX_BYTES);
  marker->reference = source ? marker_read(marker, source, FORM_PP, WARNINGS_HIDDEN) : NULL;
  if (!marker->reference || (exercise->support && !add_support(marker)))
    return NULL;
  const PpProgram *program = marker->reference->pp;
  for (const char **name = exercise->routines; *name; name++)
    if (!pp_find_routine(program, *name)) {
      complain("the exercise asks for the routine '%s', which '%s' does not have", *name,
               source->name);
      return NULL;
    }
  marker->routines = ARENA_ARRAY(arena, Subject, (size_t)program->routine_count);
  return g_steal_pointer(&marker);
}

void marker_free(Marker *marker) {
  for (int i = 0; marker->routines && i < marker->reference->pp->routine_count; i++)
    subject_close(&marker->routines[i]);
  subject_close(&marker->whole);
  g_clear_pointer(&marker->support_machine, machine_free);
  json_decref((json_t *)marker->support_unit.neighbours);
  g_clear_pointer(&marker->reference_unit.signatures, g_hash_table_unref);
  g_clear_pointer(&marker->caller, compilation_free);
  g_clear_pointer(&marker->reference, compilation_free);
}

Compilation *marker_compile(const Compilation *original, Level level, bool is_shared) {
  Settings settings = original->settings;
  settings.level = level;
  settings.joins_assembly = is_shared || compilation_first_external(original);
  Compilation *compilation = compilation_fork(original, settings);
  if (!pipeline_run(compilation, stage_named("lower"), NULL))
    return NULL;
  for (UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next)
    routine->is_exported = is_shared && routine->body && routine != compilation->upp->main &&
                           !ir_name_problem(&(UppRoutine){
                               .name = routine->name, .body = routine->body, .is_exported = true});
  return pipeline_run(compilation, stage_last(FORM_CODE), NULL) ? compilation : NULL;
}

static json_t *compile(const Compilation *original, Level level, bool is_shared) {
  const Compilation *compilation = marker_compile(original, level, is_shared);
  return compilation
             ? json_string(
                   compilation_print_assembly(compilation, compilation->assembly)->text->str)
             : NULL;
}

static Unit unit_of(const Marker *marker, const json_t *text) {
  return (Unit){
      source_new(marker->arena, "ppc's code", json_string_value(text), json_string_length(text)),
      .is_generated = true, marker->reference_unit.signatures, true};
}

static json_t *compile_shared(void *context, int index) {
  const Marker *marker = context;
  return compile(index ? marker->caller : marker->reference, LEVEL_G, true);
}

static json_t *count_own_steps(void *context, int index) {
  const Marker *marker = context;
  json_t *text = compile(marker->reference, index ? LEVEL_2 : LEVEL_G, false);
  Unit unit = text ? unit_of(marker, text) : (Unit){0};
  Machine *machine =
      text ? machine_new(marker->settings.target, marker_units(marker, &unit, NULL), (Course){0})
           : NULL;
  int64_t count = 0;
  for (guint i = 0; machine && count >= 0 && i < marker->whole.trials->len; i++) {
    const Trial *trial = marker->whole.trials->pdata[i];
    g_autoptr(GBytes) input = g_bytes_new_static(trial->input->str, trial->input->len);
    const Outcome *outcome =
        machine_run(machine, (RunOrder){input, .most_steps = MOST_OWN_STEPS, MOST_OUTPUT});
    count = outcome->ending == RUN_ENDED && g_string_equal(outcome->output, trial->expected.text)
                ? count + outcome->steps
                : -1;
  }
  return machine ? json_integer(count) : NULL;
}

// The routine's result is the last line that its caller writes.
static bool call_external(void *context, const PpRoutine *routine, const int32_t *arguments,
                          int32_t *result, GString *output) {
  const Marker *marker = context;
  GString *text = g_string_new("");
  g_string_printf(text, "%d\n", routine->index);
  for (int i = 0; i < routine->formal_count; i++)
    g_string_append_printf(text, "%d\n", arguments[i]);
  g_autoptr(GBytes) input = g_string_free_to_bytes(text);
  const Outcome *outcome = machine_run(
      marker->support_machine, (RunOrder){input, .most_steps = MOST_SUPPORT_STEPS, MOST_OUTPUT});
  const GString *written = outcome->output;
  if (outcome->ending != RUN_ENDED)
    return false;
  size_t start = written->len;
  if (routine->result && routine->result->type.base == PP_TYPE_BOOLEAN) {
    *result = g_str_has_suffix(written->str, "true\n");
    start -= strlen(*result ? "true\n" : "false\n");
  } else if (routine->result && outcome->numbers->len) {
    start = g_array_index(outcome->numbers, WrittenNumber, outcome->numbers->len - 1).offset;
    *result = (int32_t)g_ascii_strtoll(written->str + start, NULL, 10);
  }
  g_string_append_len(output, written->str, (gssize)MIN(start, written->len));
  return true;
}

static bool build_units(Marker *marker) {
  const PpProgram *program = marker->reference->pp;
  json_auto_t *earlier = messages_take(); // a reference that redefines `length` gets no caller
  marker->caller =
      program->routine_count > 1
          ? marker_read(marker, caller_write(marker->arena, program), FORM_PP, WARNINGS_HIDDEN)
          : NULL;
  json_decref(messages_take());
  messages_add_all(earlier);
  json_auto_t *texts = jobs_run((Batch){compile_shared, marker, .count = marker->caller ? 2 : 1});
  if (!texts)
    return false;
  marker->reference_unit.signatures = signatures_of(marker->arena, marker->reference->upp);
  marker->reference_unit = unit_of(marker, json_array_get(texts, 0));
  marker->caller_unit = marker->caller ? unit_of(marker, json_array_get(texts, 1)) : (Unit){0};
  if (!marker->support_unit.source || !marker->caller)
    return true;
  g_autoptr(GPtrArray) units = marker_units(marker, &marker->caller_unit, NULL);
  marker->support_machine = machine_new(marker->settings.target, units, (Course){0});
  if (marker->support_machine)
    machine_start_in(marker->support_machine, &marker->caller_unit);
  return marker->support_machine;
}

static void open_subject(Marker *marker, Subject *subject, const PpProgram *program,
                         const PpRoutine *routine) {
  int effort = routine ? 1 + (marker->reference->pp->routine_count - 2) / FULLY_TRIED_ROUTINES : 1;
  *subject = (Subject){program, marker->exercise, routine, call_external, marker, .effort = effort};
  subject_open(subject);
}

static bool find_inputs(Marker *marker, const GPtrArray *files, bool adds_to_files) {
  open_subject(marker, &marker->whole, marker->reference->pp, NULL);
  marker->has_given_inputs = files && !adds_to_files;
  if (!marker->has_given_inputs)
    subject_search(&marker->whole);
  for (guint i = 0; files && i < files->len; i++)
    if (!subject_add_file(&marker->whole, files->pdata[i]))
      return false;
  subject_sort(&marker->whole);
  return marker->whole.trials->len > 0 ||
         complain("there is no verdict: the reference fails or runs too long on every input%s",
                  files ? "" : " that ppc tried; give your own with -inputs");
}

bool marker_prepare(Marker *marker, const GPtrArray *files, bool adds_to_files) {
  AnswerKind kind = marker->exercise->kind;
  if (marker->exercise->starter) {
    marker->starter = source_read(marker->arena, marker->exercise->starter, SOURCE_MAX_BYTES);
    if (!marker->starter)
      return false;
  }
  if (kind == ANSWER_RULES && marker->exercise->model)
    return (marker->model_rules =
                source_read(marker->arena, marker->exercise->model, SOURCE_MAX_BYTES));
  if (kind == ANSWER_GRAPH || kind == ANSWER_RULES)
    return true;
  bool needs_units = !adds_to_files && (kind == ANSWER_ASSEMBLY || kind == ANSWER_UNKNOWN ||
                                        marker->support_unit.source);
  if (!has_support_for_externals(marker) || (needs_units && !build_units(marker)) ||
      !find_inputs(marker, files, adds_to_files))
    return false;
  const PpProgram *program = marker->reference->pp;
  for (const PpRoutine *routine = program->routines; routine && marker->caller && !files;
       routine = routine->next)
    if (routine->body && caller_can_call(program, routine)) {
      open_subject(marker, &marker->routines[routine->index], marker->caller->pp, routine);
      subject_search(&marker->routines[routine->index]);
    }
  if (kind == ANSWER_JAVA || kind == ANSWER_UPP)
    return true;
  json_auto_t *counts = jobs_run((Batch){count_own_steps, marker, .count = 2});
  marker->textbook_count = json_integer_value(json_array_get(counts, 0));
  marker->optimised_count = json_integer_value(json_array_get(counts, 1));
  return counts;
}
