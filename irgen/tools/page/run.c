// Records a run for the page. A step is the row of the next instruction, and what the one before it
// changed: registers, memory, calls, arrays and output.
#include "irgen/tools/page/parts.h"

#include "irgen/tools/machine/record.h"

enum { MOST_SHOWN_ELEMENTS = 1000, MOST_STEPS = 10000, MOST_OUTPUT = 1 << 18 };

typedef struct {
  const Program *program;
  PageOrder order;
  json_t *run, *steps, *routines;
  int64_t registers[MOST_REGISTERS];
  guint array_count;
  size_t output_length;
} Recording;

static void add_to(json_t *step, const char *key, json_t *item) {
  if (!json_object_get(step, key))
    json_object_set_new(step, key, json_array());
  json_array_append_new(json_object_get(step, key), item);
}

// JavaScript's integers cannot hold 8 bytes.
static void add_bytes(json_t *step, const char *key, const Moment *moment, MachineWrite write) {
  for (int done = 0; done < write.size; done += 4) {
    uint64_t address = write.address + (uint64_t)done;
    int size = MIN(write.size - done, 4);
    add_to(step, key,
           json_pack("[I, i, i]", (json_int_t)address, size,
                     (int)machine_read(moment->machine, address, size)));
  }
}

static void describe_machine(const Recording *recording, const Moment *moment) {
  const Target *target = recording->program->target;
  json_t *names = json_array(), *globals = json_array();
  for (const char *const *name = machine_register_names(target); *name; name++)
    json_array_append_new(names, json_string(*name));
  for (guint i = 0; i < moment->globals->len; i++) {
    RecordedGlobal global = g_array_index(moment->globals, RecordedGlobal, i);
    const char *kind = !global.variable                       ? "data"
                       : global.variable->sort == UPP_ADDRESS ? "array"
                       : global.variable->sort == UPP_FLAG    ? "boolean"
                                                              : "integer";
    json_array_append_new(globals,
                          json_pack("{s:o, s:I, s:i, s:s}", "name",
                                    json_text(global.name, strlen(global.name)), "address",
                                    (json_int_t)global.address, "size", global.size, "kind", kind));
    add_bytes(recording->run, "memory", moment, (MachineWrite){global.address, global.size});
  }
  json_object_update_new(recording->run,
                         json_pack("{s:o, s:o, s:i, s:s, s:i}", "registers", names, "globals",
                                   globals, "word", target->machine.address_size, "stackPointer",
                                   target->convention->stack_pointer, "limit", MOST_STEPS));
}

// A hand-written routine has no list of slots.
static json_t *describe_call(const Recording *recording, const Moment *moment) {
  const RecordedCall *call = &g_array_index(moment->calls, RecordedCall, moment->calls->len - 1);
  const char *name = call->routine      ? call->routine->routine->name
                     : call->facts.name ? call->facts.name
                                        : "the program";
  if (call->routine && !json_object_get(recording->routines, name)) {
    json_t *slots = json_array();
    for (guint i = 0; i < call->routine->frame.slots->len; i++) {
      Slot slot = g_array_index(call->routine->frame.slots, Slot, i);
      json_array_append_new(slots, json_pack("[i, i, s]", slot.offset, slot.size, slot.contents));
    }
    json_object_set_new(recording->routines, name, slots);
  }
  return json_pack("[o, I, b]", json_text(name, strlen(name)), (json_int_t)call->facts.top,
                   !call->routine);
}

static void add_changes(Recording *recording, const Moment *moment, json_t *step) {
  const char *const *names = machine_register_names(recording->program->target);
  for (int i = 0; names[i]; i++) {
    int64_t value = machine_register(moment->machine, i);
    if (*names[i] && value != recording->registers[i])
      add_to(step, "r", json_pack("[i, I]", i, (json_int_t)(recording->registers[i] = value)));
  }
  const GArray *writes = machine_writes(moment->machine);
  for (guint i = 0; i < writes->len; i++) {
    MachineWrite write = g_array_index(writes, MachineWrite, i);
    add_bytes(step, "w", moment, write);
    g_autofree char *name =
        program_is_handwritten(recording->program)
            ? machine_describe_slot(moment->machine, write.address, 0, &write.size)
            : NULL;
    if (name)
      add_to(step, "n", json_pack("[I, i, s]", (json_int_t)write.address, write.size, name));
  }
  for (; recording->array_count < moment->arrays->len; recording->array_count++) {
    RecordedArray array = g_array_index(moment->arrays, RecordedArray, recording->array_count);
    add_to(step, "a",
           json_pack("[I, i, i, s?]", (json_int_t)array.address, array.length, (int)array.element,
                     array.label));
    int size = MIN(array.length, MOST_SHOWN_ELEMENTS) << ppc_element_shift(array.element);
    if (array.label) // it may start with its contents
      add_bytes(recording->run, "memory", moment, (MachineWrite){array.address, size});
  }
}

static void add_step(Recording *recording, const Moment *moment) {
  const GString *output = machine_outcome(moment->machine)->output;
  if (moment->count == 0)
    describe_machine(recording, moment);
  json_t *step = json_pack("{s:i}", "i", moment->row);
  add_changes(recording, moment, step);
  if (moment->has_called || moment->has_returned)
    json_object_set_new(step, "d", json_integer(moment->calls->len));
  if (moment->has_called)
    json_object_set_new(step, "c", describe_call(recording, moment));
  if (output->len != recording->output_length)
    json_object_set_new(step, "o",
                        json_integer((json_int_t)(recording->output_length = output->len)));
  json_array_append_new(recording->steps, step);
}

static bool visit(const Moment *moment, void *context) {
  Recording *recording = context;
  const GString *output = machine_outcome(moment->machine)->output;
  if (moment->count <= MOST_STEPS)
    add_step(recording, moment);
  if (moment->row >= 0 && moment->count < MAX(MOST_STEPS, recording->order.most_steps) &&
      output->len < MOST_OUTPUT)
    return true;
  g_autofree char *encoded = g_base64_encode((const guchar *)output->str, output->len);
  g_autoptr(GString) error = g_string_new("");
  moment_describe_findings(moment, error);
  json_object_update_new(
      recording->run, json_pack("{s:s, s:o, s:i, s:b, s:b}", "output", encoded, "error",
                                json_text(error->str, error->len), "count", moment->count,
                                "hasEnded", moment->row < 0, "isFull", output->len >= MOST_OUTPUT));
  return false;
}

static json_t *run_on(Machine *machine, Recording *recording) {
  recording->run = json_pack("{s:o, s:o}", "steps", recording->steps = json_array(), "routines",
                             recording->routines = json_object());
  record_on(machine, recording->program, recording->order.input, visit, recording);
  return recording->run;
}

static json_t *run_afresh(Recording *recording) {
  const Program *program = recording->program;
  g_autoptr(Machine) machine = machine_new(program->target, program->units, (Course){0});
  return machine ? run_on(machine, recording) : NULL;
}

static bool run_as_text(void *recording, GString *result) {
  json_auto_t *run = run_afresh(recording);
  g_autofree char *text = json_dumps(run, JSON_COMPACT);
  return text && g_string_append(result, text);
}

json_t *page_run(const Program *program, Machine *machine, PageOrder order) {
  Recording recording = {program, .order = order};
  if (machine || !program_is_handwritten(program))
    return machine ? run_on(machine, &recording) : run_afresh(&recording);
  g_autoptr(GString) text = g_string_new("");
  return program_work(program, run_as_text, &recording, text)
             ? json_loadb(text->str, text->len, 0, NULL)
             : NULL;
}

void page_hide_rows(json_t *run, int first) {
  size_t index;
  json_t *step;
  int shown = 0;
  json_array_foreach (json_object_get(run, "steps"), index, step) {
    int row = json_int_at(step, "i");
    shown = row >= first ? row - first : shown;
    json_object_set_new(step, "i", json_integer(row < 0 ? row : shown));
    if (row >= 0 && row < first)
      json_object_set_new(step, "h", json_true());
  }
}
