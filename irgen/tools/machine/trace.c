// Draws the whole stack at each call and return. A call is drawn once its routine has made its
// frame.
#include "irgen/tools/machine/record.h"

#include <inttypes.h>

enum { MOST_STEPS = 2000000, MOST_DRAWINGS = 200, MOST_SLOTS = 64, MEANING_WIDTH = 34 };

typedef struct {
  const Program *program;
  GBytes *input;
  GString *out, *heading; // the heading is that of a call still to be drawn
  GHashTable *written;    // the addresses that have a value
  size_t shown_output;
  int drawing_count;
} Trace;

static const char *name_of(const RecordedCall *call) {
  const char *name = call->routine ? call->routine->routine->name : call->facts.name;
  return !name ? "the program" : g_str_equal(name, UPP_MAIN_NAME) ? "the main block" : name;
}

// In the source for ppc's code, and otherwise in the file of assembly.
static int line_at(const Moment *moment, uint64_t address) {
  const Span *span = image_span_at(machine_image(moment->machine), address);
  if (!span || !span->unit->is_generated)
    return span ? span->place.range.begin.line : 0;
  const int *lines = (const int *)moment->program->listing->source_lines->data;
  int row = moment_row_at(moment, address);
  while (row > 0 && !lines[row])
    row--;
  return row < 0 ? 0 : lines[row];
}

// A narrow register is the low half of the whole one.
static int64_t register_value(const Moment *moment, const char *name, const char *whole) {
  int64_t value =
      machine_register(moment->machine, machine_register_named(moment->program->target, whole));
  return strcmp(name, whole) == 0   ? value
         : strcmp(name, "%al") == 0 ? (uint8_t)value
                                    : wrap32(value);
}

static uint64_t stack_pointer(const Moment *moment) {
  const char *name = moment->program->target->convention->stack_pointer;
  return (uint64_t)register_value(moment, name, name);
}

static bool looks_like_address(int64_t value) {
  return (value >= TEXT_START && value < TEXT_START + 0x20000) ||
         (value >= DATA_BASE && value < LINUX_DATA_END) ||
         (value >= 0x7f800000 && value < 0x7ffff100);
}

static void append_value(GString *out, int64_t value, bool is_address) {
  g_string_append_printf(out, is_address ? "%#" PRIx64 : "%" PRId64, value);
}

static void draw_slot(const Trace *trace, const Moment *moment, uint64_t address, Slot slot,
                      bool is_set) {
  int64_t value = machine_read(moment->machine, address, slot.size);
  g_string_append_printf(trace->out, "  %#" PRIx64 " | %-*s | ", address, MEANING_WIDTH,
                         slot.contents);
  bool is_return = g_str_has_prefix(slot.contents, "return address");
  if (is_set)
    append_value(trace->out, value,
                 is_return || (looks_like_address(value) && (!slot.variable || slot.size == 8)));
  int line = is_set && is_return ? line_at(moment, (uint64_t)value - 1) : 0; // that of the call
  if (line)
    g_string_append_printf(trace->out, ", in line %d", line);
  g_string_append(trace->out, is_set ? "\n" : "not set\n");
}

// A hand-written frame is all that lies between its call and the next. Each slot is named for what
// was stored in it.
static void draw_handwritten(const Trace *trace, const Moment *moment, const RecordedCall *call,
                             uint64_t floor) {
  int word = moment->program->target->machine.address_size, count = 0;
  uint64_t address = call->facts.top;
  for (; address > floor && count < MOST_SLOTS; count++) {
    int size = 4;
    g_autofree char *name =
        machine_describe_slot(moment->machine, address - 4, call->facts.first_step, &size);
    bool has_upper_half = name;
    if (!name && word == 8 && address % 8 == 0) {
      size = 8;
      name = machine_describe_slot(moment->machine, address - 8, call->facts.first_step, &size);
    }
    if (size < 8 && word == 8 && address % 8 == 0 && !has_upper_half)
      g_clear_pointer(&name, g_free); // it is that of the lower half
    address -= size == 8 ? 8 : 4;
    draw_slot(trace, moment, address, (Slot){0, size, name ? name : "", NULL}, name);
  }
  if (address > floor)
    g_string_append_printf(trace->out, "             | and %" PRIu64 " more bytes\n",
                           address - floor);
}

// Either the arguments, which lie in the caller's frame, or the slots of the routine's own.
static void draw_known_slots(const Trace *trace, const Moment *moment, const RecordedCall *call,
                             bool are_arguments) {
  const GArray *slots = call->routine->frame.slots;
  int lowest = 0;
  for (guint i = 0; i < slots->len; i++) {
    Slot slot = g_array_index(slots, Slot, i);
    if ((slot.offset >= 0) != are_arguments)
      continue;
    uint64_t address = call->facts.top + (uint64_t)(int64_t)slot.offset;
    draw_slot(trace, moment, address, slot,
              g_hash_table_contains(trace->written, GSIZE_TO_POINTER(address)));
    lowest = slot.offset;
  }
  if (lowest > 0)
    g_string_append_printf(trace->out, "  %#" PRIx64 " | %-*s | %d bytes\n", call->facts.top,
                           MEANING_WIDTH, "room for the register arguments", lowest);
}

static void draw_stack(Trace *trace, const Moment *moment, const char *heading) {
  g_string_append_printf(trace->out, "%s%s\n", trace->out->len ? "\n" : "", heading);
  for (guint i = 0; i < moment->calls->len; i++) {
    const RecordedCall *call = &g_array_index(moment->calls, RecordedCall, i);
    if (i > 0 && call->routine && call[-1].routine)
      draw_known_slots(trace, moment, call, true);
    g_string_append_printf(trace->out, "             +-- %s\n", name_of(call));
    if (!call->routine)
      draw_handwritten(trace, moment, call,
                       i + 1 < moment->calls->len ? call[1].facts.top : stack_pointer(moment));
    else
      draw_known_slots(trace, moment, call, false);
  }
  g_string_append_printf(trace->out, "  %#" PRIx64 " <- %s\n", stack_pointer(moment),
                         moment->program->target->convention->stack_pointer);
  trace->drawing_count++;
}

// Appends those of the registers that have a value, up to the first that has none.
static void append_registers(GString *out, const Moment *moment, const char *const *names) {
  for (const char *const *name = names; *name; name++) {
    int number = machine_register_named(moment->program->target, *name);
    if (!machine_register_is_set(moment->machine, number))
      return;
    int64_t value = machine_register(moment->machine, number);
    value = value == (uint32_t)value ? wrap32(value) : value;
    append_value(g_string_append(out, name == names ? ", with " : ", "), value,
                 looks_like_address(value));
    g_string_append_printf(out, " in %s", *name);
  }
}

static void describe_call(const Trace *trace, const Moment *moment, const RecordedCall *call) {
  const Target *target = moment->program->target;
  g_string_printf(trace->heading, "Call of %s", name_of(call));
  if (!call->routine) {
    append_registers(trace->heading, moment, target->convention->argument_registers);
    return;
  }
  const UppVariable *formal = call->routine->routine->variables;
  for (int i = 0, offset; i < call->routine->routine->formal_count; i++, formal = formal->next) {
    const char *name = frame_argument_place(target, formal, &offset);
    int size = formal->sort == UPP_ADDRESS ? target->machine.address_size : 4;
    int64_t value = name ? register_value(moment, name, target->convention->argument_registers[i])
                         : machine_read(moment->machine, call->facts.top + (uint64_t)offset, size);
    g_string_append_printf(trace->heading, "%s%s = ", i ? ", " : ", with ", formal->name);
    append_value(trace->heading, formal->sort == UPP_FLAG ? value & 1 : value,
                 formal->sort == UPP_ADDRESS);
    g_string_append_printf(trace->heading, " %s %s", name ? "in" : "on", name ? name : "the stack");
  }
}

static void draw_return(Trace *trace, const Moment *moment) {
  const RecordedRoutine *routine = moment->returned.routine;
  const char *const *results = moment->program->target->convention->result_registers;
  g_autoptr(GString) heading = g_string_new("");
  g_string_printf(heading, "Return from %s", name_of(&moment->returned));
  if (!routine) {
    append_registers(heading, moment, (const char *[]){results[UPP_ADDRESS], NULL});
  } else if (routine->routine->result) {
    UppSort sort = routine->routine->result->sort;
    append_value(g_string_append(heading, ", with "),
                 register_value(moment, results[sort], results[UPP_ADDRESS]), sort == UPP_ADDRESS);
    g_string_append_printf(heading, " in %s", results[sort]);
  }
  draw_stack(trace, moment, heading->str);
}

// What is written between two drawings is shown as one piece.
static void show_output(Trace *trace, const Moment *moment) {
  const GString *output = machine_outcome(moment->machine)->output;
  if (output->len <= trace->shown_output)
    return;
  g_string_append(trace->out, trace->out->len ? "\nOutput:\n" : "Output:\n");
  g_string_append_len(trace->out, output->str + trace->shown_output,
                      (gssize)(output->len - trace->shown_output));
  g_string_append(trace->out, output->str[output->len - 1] == '\n' ? "" : "\n");
  trace->shown_output = output->len;
}

// ppc's frame is made on the routine's first line, unless the code is about to call or return.
static bool is_frame_made(const Moment *moment, const RecordedCall *call) {
  if (moment->row < 0)
    return true;
  Prologue part = machine_prologue_part(moment->machine, moment->address);
  if (!call->routine)
    return part != PROLOGUE_SURELY;
  return part == PROLOGUE_NOT ||
         g_array_index(moment->program->listing->source_lines, int, moment->row) !=
             call->routine->routine->position.line;
}

static bool visit(const Moment *moment, void *context) {
  Trace *trace = context;
  const GArray *writes = machine_writes(moment->machine);
  for (guint i = 0; i < writes->len; i++)
    g_hash_table_add(trace->written,
                     GSIZE_TO_POINTER(g_array_index(writes, MachineWrite, i).address));
  const RecordedCall *call =
      moment->calls->len ? &g_array_index(moment->calls, RecordedCall, moment->calls->len - 1)
                         : NULL;
  bool is_cut = moment->count >= MOST_STEPS || trace->drawing_count >= MOST_DRAWINGS;
  if (moment->has_returned || moment->has_called || moment->row < 0 || is_cut)
    show_output(trace, moment);
  if (moment->has_returned)
    draw_return(trace, moment);
  if (call && moment->has_called && moment->count > 0)
    describe_call(trace, moment, call);
  if (call && trace->heading->len && is_frame_made(moment, call)) {
    draw_stack(trace, moment, trace->heading->str);
    g_string_truncate(trace->heading, 0);
  }
  if (moment->row < 0 || is_cut)
    moment_describe_findings(moment, g_string_append_c(trace->out, '\n'));
  if (moment->row < 0)
    g_string_append_printf(trace->out, "The program ends, after %d steps.\n", moment->count);
  else if (is_cut)
    g_string_append_printf(trace->out,
                           "The trace stops here, at its limit of %d steps or %d drawings.\n",
                           MOST_STEPS, MOST_DRAWINGS);
  return !is_cut;
}

static bool draw_trace(void *context, GString *out) {
  Trace *trace = context;
  trace->out = out;
  return record(trace->program, trace->input, visit, trace);
}

bool record_trace(const Program *program, GBytes *input, GString *out) {
  g_autoptr(GString) heading = g_string_new("");
  g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
  return program_work(program, draw_trace, &(Trace){program, input, .heading = heading, written},
                      out);
}
