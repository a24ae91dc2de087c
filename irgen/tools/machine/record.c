// Watches the machine, and says what it sees in the terms of the listing.
#include "irgen/tools/machine/record.h"

enum { MOST_STEPS = 200000000, MOST_OUTPUT = 16 << 20, MOST_SHOWN_DATA = 256 };

typedef struct {
  Moment moment;
  GHashTable *routines;    // by address
  RecordedArray new_array; // that the latest step is making; its length is -1 if it makes none
  int own_write_count;     // of the stores before the runtime began to run; otherwise -1
  bool copies_text;        // so what the runtime writes is shown too
  MomentVisitor visit;
  void *context;
} Recorder;

int moment_row_at(const Moment *moment, uint64_t address) {
  const Span *span = image_span_at(machine_image(moment->machine), address);
  int row = span && span->place.source ? program_row_of(moment->program, span) : -1;
  return row >= 0 && g_strcmp0(moment->program->listing->routines->pdata[row], ASM_RUNTIME) != 0
             ? row
             : -1;
}

void moment_describe_findings(const Moment *moment, GString *out) {
  const Outcome *outcome = machine_outcome(moment->machine);
  json_auto_t *earlier = messages_take();
  outcome_publish(outcome);
  json_auto_t *findings = messages_take();
  messages_draw(findings, false, g_string_append(out, outcome->error->str));
  messages_add_all(earlier);
}

static void free_routine(void *routine) {
  g_array_unref(((RecordedRoutine *)routine)->frame.slots);
}

static void find_static_arrays(const Recorder *recorder, const Compilation *compilation) {
  const Image *image = machine_image(recorder->moment.machine);
  for (LLVMValueRef global = LLVMGetFirstGlobal(compilation->module); global;
       global = LLVMGetNextGlobal(global)) {
    IrSingleArray single = ir_single_array(global);
    const Label *label = image_own_label(image, image->units->pdata[0], ir_name(global));
    if (single.length && label)
      g_array_append_val(recorder->moment.arrays,
                         ((RecordedArray){label->address + (uint64_t)single.offset, single.length,
                                          single.element, label->name}));
  }
}

static void find_compiled(const Recorder *recorder, const Compilation *compilation) {
  const Image *image = machine_image(recorder->moment.machine);
  const Unit *unit = image->units->pdata[0];
  Build build = compilation_build(compilation);
  find_static_arrays(recorder, compilation);
  g_autoptr(GHashTable) functions = assembly_functions(compilation->assembly);
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next) {
    const char *symbol = compilation_symbol(compilation, routine);
    const AsmPart *code = g_hash_table_lookup(functions, symbol);
    const UppRoutine *as_called = code ? frame_routine_as_called(&build, routine, symbol) : NULL;
    if (code)
      g_hash_table_insert(
          recorder->routines, GSIZE_TO_POINTER(image_own_label(image, unit, symbol)->address),
          ARENA_NEW(image->arena, RecordedRoutine, as_called,
                    frame_read(&build, as_called, code,
                               g_hash_table_lookup(compilation->frame_layouts, symbol))));
  }
  for (const UppVariable *global = compilation->upp->globals; global; global = global->next) {
    const Label *label = image_own_label(image, unit, ir_global_symbol(image->arena, global));
    if (label)
      g_array_append_val(
          recorder->moment.globals,
          ((RecordedGlobal){global, global->name, label->address,
                            1 << upp_sort_shift(image->target->machine, global->sort)}));
  }
}

// A label's data is taken to reach as far as the next label.
static void find_handwritten_data(const Recorder *recorder) {
  const Image *image = machine_image(recorder->moment.machine);
  for (guint i = 0; i < image->labels->len; i++) {
    const Label *label = image->labels->pdata[i];
    uint64_t end = i + 1 < image->labels->len
                       ? ((const Label *)image->labels->pdata[i + 1])->address
                       : DATA_BASE + image->data->len;
    if (!label->unit->is_generated && label->address >= DATA_BASE && end > label->address)
      g_array_append_val(recorder->moment.globals,
                         ((RecordedGlobal){NULL, label->name, label->address,
                                           (int)MIN(end - label->address, MOST_SHOWN_DATA)}));
  }
}

// A routine that is jumped to, or that ppc's code hands over to, takes the latest call's place.
static void follow_calls(Recorder *recorder) {
  Moment *moment = &recorder->moment;
  GArray *calls = moment->calls;
  int depth = machine_depth(moment->machine);
  while ((int)calls->len > depth) {
    moment->has_returned = true;
    moment->returned = g_array_index(calls, RecordedCall, calls->len - 1);
    g_array_set_size(calls, calls->len - 1);
  }
  RecordedCall call = {*machine_call_at(moment->machine, depth - 1),
                       g_hash_table_lookup(recorder->routines, GSIZE_TO_POINTER(moment->address))};
  const RecordedCall *latest =
      (int)calls->len == depth ? &g_array_index(calls, RecordedCall, depth - 1) : NULL;
  moment->has_called = !latest || (call.routine && call.routine != latest->routine) ||
                       call.facts.name != latest->facts.name;
  if (moment->has_called)
    g_array_append_val(g_array_set_size(calls, (guint)depth - 1), call);
}

static bool visit_moment(Recorder *recorder) {
  Moment *moment = &recorder->moment;
  const Target *target = moment->program->target;
  if (recorder->new_array.length >= 0 && moment->row >= 0) {
    recorder->new_array.address = (uint64_t)machine_register(
        moment->machine,
        machine_register_named(target, target->convention->result_registers[UPP_ADDRESS]));
    g_array_append_val(moment->arrays, recorder->new_array);
  }
  bool goes_on = recorder->visit(moment, recorder->context);
  recorder->new_array.length = -1;
  moment->count++;
  moment->has_called = moment->has_returned = false;
  g_array_set_size(machine_writes(moment->machine), 0);
  return goes_on;
}

// What ppc's runtime stores is its own affair.
static bool observe(void *context, uint64_t address) {
  Recorder *recorder = context;
  Moment *moment = &recorder->moment;
  GArray *writes = machine_writes(moment->machine);
  if (recorder->own_write_count >= 0 && !recorder->copies_text)
    g_array_set_size(writes, (guint)recorder->own_write_count);
  int row = moment_row_at(moment, address);
  const char *name = row < 0 ? machine_name_at(moment->machine, address) : NULL;
  bool is_runtime = row < 0 && (address >= TEXT_START || g_str_has_prefix(name, "ppc_"));
  recorder->copies_text =
      is_runtime && (recorder->copies_text || (name && g_str_has_prefix(name, "ppc_copy_text")));
  recorder->own_write_count = is_runtime ? (int)writes->len : -1;
  if (name && g_str_has_prefix(name, "ppc_alloc") && !strchr(name, '.') &&
      recorder->new_array.length < 0)
    recorder->new_array = (RecordedArray){0, (int32_t)machine_argument(moment->machine, 0),
                                          (PpcElement)machine_argument(moment->machine, 1), NULL};
  if (row < 0)
    return true;
  moment->address = address;
  moment->row = row;
  follow_calls(recorder);
  return visit_moment(recorder);
}

void record_on(Machine *machine, const Program *program, GBytes *input, MomentVisitor visit,
               void *context) {
  g_autoptr(GHashTable) routines = g_hash_table_new_full(NULL, NULL, NULL, free_routine);
  g_autoptr(GArray) calls = g_array_new(false, false, sizeof(RecordedCall));
  g_autoptr(GArray) globals = g_array_new(false, false, sizeof(RecordedGlobal));
  g_autoptr(GArray) arrays = g_array_new(false, false, sizeof(RecordedArray));
  Recorder recorder = {{program, machine, .calls = calls, globals, arrays},
                       routines,
                       .new_array.length = -1,
                       .own_write_count = -1,
                       .visit = visit,
                       context};
  if (program->compilation && program->compilation->upp)
    find_compiled(&recorder, program->compilation);
  find_handwritten_data(&recorder);
  const Outcome *outcome =
      machine_run(machine, (RunOrder){input, NULL, MOST_STEPS, MOST_OUTPUT, observe, &recorder});
  recorder.moment.row = -1;
  if (outcome->ending != RUN_STOPPED)
    visit_moment(&recorder);
}

bool record(const Program *program, GBytes *input, MomentVisitor visit, void *context) {
  g_autoptr(Machine) machine = machine_new(program->target, program->units, (Course){0});
  if (machine)
    record_on(machine, program, input, visit, context);
  return machine;
}
