// Draws the whole stack at each call and return. A call is drawn once its routine has made its
// frame.
#include "irgen/tools/machine/record.h"

#include <inttypes.h>

enum { MOST_STEPS = 2000000, MOST_DRAWINGS = 200, MEANING_WIDTH = 34, LEAST_ADDRESS = 0x400000 };

typedef struct {
  const Compilation *compilation;
  const Listing *listing;
  GString *out, *heading; // the heading is that of a call still to be drawn
  GHashTable *written;    // the addresses that have a value
  GArray *leaves;         // of bool, by row: whether it jumps, calls or starts to return
  size_t shown_output;
  int drawing_count;
} Trace;

static const char *name_of(const Trace *trace, const RecordedRoutine *routine) {
  return routine->routine == trace->compilation->upp->main ? "the main block"
                                                           : routine->routine->name;
}

static int line_of(const Trace *trace, int row) {
  return row < 0 ? 0 : g_array_index(trace->listing->source_lines, int, row);
}

// A narrow register is the low half of the one in the same place.
static int64_t register_value(const Moment *moment, const char *name, const char *whole) {
  int i = 0;
  while (strcmp(moment->names[i], whole) != 0)
    i++;
  int64_t value = moment->registers[i];
  return strcmp(name, whole) == 0   ? value
         : strcmp(name, "%al") == 0 ? (uint8_t)value
                                    : wrap32(value);
}

static void append_value(GString *out, int64_t value, bool is_address) {
  g_string_append_printf(out, is_address ? "%#" PRIx64 : "%" PRId64, value);
}

static void draw_slot(const Trace *trace, const Moment *moment, uint64_t address,
                      const Slot *slot) {
  int64_t value = moment_read(moment, address, slot->size);
  g_string_append_printf(trace->out, "  %#" PRIx64 " | %-*s | ", address, MEANING_WIDTH,
                         slot->contents);
  if (!g_hash_table_contains(trace->written, GSIZE_TO_POINTER(address))) {
    g_string_append(trace->out, "not set\n");
    return;
  }
  bool is_return = g_str_has_prefix(slot->contents, "return address");
  append_value(trace->out, value,
               is_return || (value >= LEAST_ADDRESS && (!slot->variable || slot->size == 8)));
  int row = is_return ? moment_row_at(moment, (uint64_t)value) : -1;
  row--; // that of the call, just before
  while (row > 0 && !line_of(trace, row))
    row--;
  if (row > 0)
    g_string_append_printf(trace->out, ", in line %d", line_of(trace, row));
  g_string_append_c(trace->out, '\n');
}

static void draw_stack(Trace *trace, const Moment *moment, const char *heading) {
  const char *pointer = trace->compilation->settings.target->convention->stack_pointer;
  g_string_append_printf(trace->out, "%s%s\n", trace->out->len ? "\n" : "", heading);
  for (guint i = 0; i < moment->calls->len; i++) {
    const RecordedCall *call = &g_array_index(moment->calls, RecordedCall, i);
    const GArray *slots = call->routine->frame.slots;
    g_string_append_printf(trace->out, "             +-- %s\n", name_of(trace, call->routine));
    for (guint j = 0; j < slots->len; j++) {
      const Slot *slot = &g_array_index(slots, Slot, j);
      draw_slot(trace, moment, call->top + (uint64_t)(int64_t)slot->offset, slot);
    }
  }
  g_string_append_printf(trace->out, "  %#" PRIx64 " <- %s\n",
                         register_value(moment, pointer, pointer), pointer);
  trace->drawing_count++;
}

static void describe_call(const Trace *trace, const Moment *moment, const RecordedCall *call) {
  const Target *target = trace->compilation->settings.target;
  const UppRoutine *routine = call->routine->routine;
  g_string_printf(trace->heading, "Call of %s", routine->name);
  const UppVariable *formal = routine->variables;
  for (int i = 0, offset; i < routine->formal_count; i++, formal = formal->next) {
    const char *name = frame_argument_place(target, formal, &offset);
    int size = formal->sort == UPP_ADDRESS ? target->machine.address_size : 4;
    int64_t value = name ? register_value(moment, name, target->convention->argument_registers[i])
                         : moment_read(moment, call->top + (uint64_t)offset, size);
    g_string_append_printf(trace->heading, "%s%s = ", i ? ", " : ", with ", formal->name);
    append_value(trace->heading, formal->sort == UPP_FLAG ? value & 1 : value,
                 formal->sort == UPP_ADDRESS);
    g_string_append_printf(trace->heading, " %s %s", name ? "in" : "on", name ? name : "the stack");
  }
}

static void draw_return(Trace *trace, const Moment *moment) {
  const UppRoutine *routine = moment->returned->routine;
  const char *const *results = trace->compilation->settings.target->convention->result_registers;
  g_autoptr(GString) heading = g_string_new("");
  g_string_printf(heading, "Return from %s", routine->name);
  if (routine->result) {
    const char *name = results[routine->result->sort];
    append_value(g_string_append(heading, ", with "),
                 register_value(moment, name, results[UPP_ADDRESS]),
                 routine->result->sort == UPP_ADDRESS);
    g_string_append_printf(heading, " in %s", name);
  }
  draw_stack(trace, moment, heading->str);
}

// What is written between two drawings is shown as one piece.
static void show_output(Trace *trace, const Moment *moment) {
  const GString *output = moment->output;
  if (output->len <= trace->shown_output)
    return;
  g_string_append(trace->out, trace->out->len ? "\nOutput:\n" : "Output:\n");
  g_string_append_len(trace->out, output->str + trace->shown_output,
                      (gssize)(output->len - trace->shown_output));
  g_string_append(trace->out, output->str[output->len - 1] == '\n' ? "" : "\n");
  trace->shown_output = output->len;
}

// The frame is made once the code has left the routine's first line, or is about to call or return.
static bool is_frame_made(const Trace *trace, const Moment *moment, const RecordedCall *call) {
  if (moment->row < 0 || line_of(trace, moment->row) != call->routine->routine->position.line)
    return true;
  return g_array_index(trace->leaves, bool, moment->row);
}

static bool visit(const Moment *moment, void *context) {
  Trace *trace = context;
  for (guint i = 0; i < moment->writes->len; i++)
    g_hash_table_add(trace->written,
                     GSIZE_TO_POINTER(g_array_index(moment->writes, RecordedWrite, i).address));
  const RecordedCall *call =
      &g_array_index(moment->calls, RecordedCall, MAX(moment->calls->len, 1) - 1);
  if (moment->count == 0 &&
      target_links(
          trace->compilation->settings.target)) // where x86's main block finds its return address
    g_hash_table_add(
        trace->written,
        GSIZE_TO_POINTER(call->top -
                         (uint64_t)trace->compilation->settings.target->machine.address_size));
  bool is_cut = moment->count >= MOST_STEPS || trace->drawing_count >= MOST_DRAWINGS;
  if (moment->returned || moment->has_called || moment->row < 0 || is_cut)
    show_output(trace, moment);
  if (moment->returned)
    draw_return(trace, moment);
  if (moment->has_called && moment->count > 0)
    describe_call(trace, moment, call);
  if (trace->heading->len && is_frame_made(trace, moment, call)) {
    draw_stack(trace, moment, trace->heading->str);
    g_string_truncate(trace->heading, 0);
  }
  if (moment->row < 0)
    g_string_append_printf(trace->out, "\n%sThe program ends, after %d steps.\n",
                           moment->error->str, moment->count);
  else if (is_cut)
    g_string_append_printf(trace->out,
                           "\nThe trace stops here, at its limit of %d steps or %d drawings.\n",
                           MOST_STEPS, MOST_DRAWINGS);
  return !is_cut;
}

static GArray *find_leaving_rows(const Listing *listing) {
  static const char *const STARTS[] = {"\tj", "\tcall", "\tret", "\tpop"};
  GArray *leaves = g_array_new(false, false, sizeof(bool));
  for (const char *line = listing->text->str; *line; line = strchr(line, '\n') + 1) {
    bool is_leaving = false;
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++)
      is_leaving |= strncmp(line, STARTS[i], strlen(STARTS[i])) == 0;
    g_array_append_val(leaves, is_leaving);
  }
  return leaves;
}

bool record_trace(const Compilation *original, GBytes *input, GString *out) {
  g_autoptr(Compilation) compilation =
      compilation_fork(original, record_settings(original->settings));
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return false;
  g_autoptr(Listing) listing = compilation_print_assembly(compilation, compilation->assembly);
  g_autoptr(GString) heading = g_string_new("");
  g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) leaves = find_leaving_rows(listing);
  return record(compilation, listing, input, visit,
                &(Trace){compilation, listing, out, heading, written, .leaves = leaves});
}
