// Records a run for the page. A step is the row of the next instruction, and what the one before it
// changed: registers, memory, calls, arrays and output.
#include "irgen/tools/page/parts.h"

#include "irgen/tools/machine/record.h"

enum { MOST_STEPS = 10000 };

typedef struct {
  const Compilation *compilation;
  json_t *run, *steps, *routines;
  int64_t registers[MOST_REGISTERS];
  guint array_count;
  size_t output_length;
} Recording;

static void describe_machine(const Recording *recording, const Moment *moment) {
  const Target *target = recording->compilation->settings.target;
  json_t *names = json_array(), *globals = json_array();
  for (const char *const *name = moment->names; *name; name++)
    json_array_append_new(names, json_string(*name));
  for (guint i = 0; i < moment->globals->len; i++) {
    RecordedGlobal global = g_array_index(moment->globals, RecordedGlobal, i);
    int size = 1 << upp_sort_shift(target->machine, global.variable->sort);
    json_array_append_new(globals,
                          json_pack("{s:s, s:I, s:i, s:b, s:I}", "name", global.variable->name,
                                    "address", (json_int_t)global.address, "size", size, "isArray",
                                    global.variable->sort == UPP_ADDRESS, "value",
                                    (json_int_t)moment_read(moment, global.address, size)));
  }
  json_object_update_new(recording->run,
                         json_pack("{s:o, s:o, s:i, s:s, s:i}", "registers", names, "globals",
                                   globals, "word", target->machine.address_size, "stackPointer",
                                   target->convention->stack_pointer, "limit", MOST_STEPS));
}

static json_t *describe_call(const Recording *recording, const Moment *moment) {
  const RecordedCall *call = &g_array_index(moment->calls, RecordedCall, moment->calls->len - 1);
  const char *name = call->routine->routine->name;
  if (!json_object_get(recording->routines, name)) {
    json_t *slots = json_array();
    for (guint i = 0; i < call->routine->frame.slots->len; i++) {
      Slot slot = g_array_index(call->routine->frame.slots, Slot, i);
      json_array_append_new(slots, json_pack("[i, i, s]", slot.offset, slot.size, slot.contents));
    }
    json_object_set_new(recording->routines, name, slots);
  }
  return json_pack("[s, I]", name, (json_int_t)call->top);
}

static void add_to(json_t *step, const char *key, json_t *item) {
  if (!json_object_get(step, key))
    json_object_set_new(step, key, json_array());
  json_array_append_new(json_object_get(step, key), item);
}

static void add_changes(Recording *recording, const Moment *moment, json_t *step) {
  for (int i = 0; moment->names[i]; i++)
    if (moment->registers[i] != recording->registers[i])
      add_to(step, "r",
             json_pack("[i, I]", i, (json_int_t)(recording->registers[i] = moment->registers[i])));
  for (guint i = 0; i < moment->writes->len; i++) {
    RecordedWrite write = g_array_index(moment->writes, RecordedWrite, i);
    for (int done = 0; done < write.size; done += 4) // JavaScript's integers cannot hold 8 bytes
      add_to(step, "w",
             json_pack("[I, i, i]", (json_int_t)write.address + done, MIN(write.size, 4),
                       wrap32((int64_t)(write.value >> 8 * done))));
  }
  for (; recording->array_count < moment->arrays->len; recording->array_count++) {
    RecordedArray array = g_array_index(moment->arrays, RecordedArray, recording->array_count);
    add_to(step, "a",
           json_pack("[I, i, i]", (json_int_t)array.address, array.length, (int)array.element));
  }
}

static bool add_step(const Moment *moment, void *context) {
  Recording *recording = context;
  if (moment->count == 0)
    describe_machine(recording, moment);
  json_t *step = json_pack("{s:i}", "i", moment->row);
  add_changes(recording, moment, step);
  if (moment->has_called || moment->returned)
    json_object_set_new(step, "d", json_integer(moment->calls->len));
  if (moment->has_called)
    json_object_set_new(step, "c", describe_call(recording, moment));
  if (moment->output->len != recording->output_length)
    json_object_set_new(step, "o",
                        json_integer((json_int_t)(recording->output_length = moment->output->len)));
  json_array_append_new(recording->steps, step);
  bool goes_on = moment->row >= 0 && moment->count < MOST_STEPS;
  if (!goes_on) {
    g_autofree char *output =
        g_base64_encode((const guchar *)moment->output->str, moment->output->len);
    json_object_update_new(recording->run,
                           json_pack("{s:s, s:o}", "output", output, "error",
                                     json_text(moment->error->str, moment->error->len)));
  }
  return goes_on;
}

json_t *page_run(const Compilation *compilation, const Listing *listing, GBytes *input) {
  Recording recording = {compilation, .steps = json_array(), .routines = json_object()};
  json_auto_t *run = recording.run =
      json_pack("{s:o, s:o}", "steps", recording.steps, "routines", recording.routines);
  return record(compilation, listing, input, add_step, &recording) ? json_incref(run) : NULL;
}
