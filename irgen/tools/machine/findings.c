// Words what the machine finds. A finding always points into hand-written code: at the instruction,
// or at the call that led to it.
#include "irgen/tools/machine/state.h"

#include "frontend/support/diagnostics.h"
#include "runtime/messages.h"

#include <inttypes.h>

enum { MOST_WARNINGS = 10 };

// Returns NULL if all the code that is running is ppc's.
static Instruction *culprit(Machine *machine) {
  const Instruction *instruction = machine->latest;
  for (guint i = machine->calls->len; instruction && instruction->is_generated && i-- > 0;)
    instruction = g_array_index(machine->calls, Call, i).site;
  return instruction && !instruction->is_generated
             ? machine_instruction_at(machine, instruction->address)
             : NULL;
}

static void add(Machine *machine, FindingKind kind, Place place, const char *routine,
                const char *predicate) {
  Arena *arena = machine->image->arena;
  const char *text = routine ? arena_printf(arena, "'%s' %s", routine, predicate)
                             : arena_printf(arena, "the program %s", predicate);
  g_array_append_val(machine->outcome.findings, ((Finding){kind, place, text}));
}

static Place whole_file(const Machine *machine) {
  const GPtrArray *units = machine->image->units;
  return (Place){.source = ((const Unit *)units->pdata[units->len - 1])->source};
}

static bool has_handwritten_unit(const Machine *machine) {
  const GPtrArray *units = machine->image->units;
  return !((const Unit *)units->pdata[units->len - 1])->is_generated;
}

void report_fault(Machine *machine, const char *format, ...) {
  if (machine_has_ended(machine))
    return;
  if (!has_handwritten_unit(machine)) {
    report_runtime_error(machine, NULL, 0, PPC_MESSAGE_ACCESS);
    return;
  }
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *predicate = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const Instruction *instruction = culprit(machine);
  add(machine, FINDING_FAULT, instruction ? instruction->span->place : whole_file(machine),
      machine_innermost(machine)->facts.name, predicate);
  machine_end(machine, RUN_FAILED, PPC_ERROR_STATUS);
}

void report_warning(Machine *machine, FindingKind kind, const char *format, ...) {
  Instruction *instruction = culprit(machine);
  if (!instruction || instruction->has_warned || machine_has_ended(machine) ||
      machine->outcome.findings->len >= MOST_WARNINGS)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *predicate = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  instruction->has_warned = true;
  add(machine, kind, instruction->span->place, machine_innermost(machine)->facts.name, predicate);
}

// Of the loops that went round in the second half of the run, the outermost is the one that does
// not end.
static const Instruction *endless_loop(const Machine *machine) {
  const Instruction *best = NULL;
  for (guint i = 0; i < machine->decoded->len; i++) {
    const Instruction *jump = machine->decoded->pdata[i];
    if (jump->loop_time <= machine->time - machine->outcome.steps / 2 ||
        jump->loop_depth > machine_depth(machine))
      continue;
    if (!best || jump->loop_depth < best->loop_depth ||
        (jump->loop_depth == best->loop_depth && jump->address > best->address))
      best = jump;
  }
  return best;
}

void report_endless(Machine *machine) {
  const Instruction *loop = endless_loop(machine), *place = culprit(machine);
  int64_t steps = machine->outcome.steps;
  g_autofree char *predicate = NULL;
  if (loop && !loop->is_generated && loop->target) {
    const Span *head = image_span_at(machine->image, loop->target);
    predicate = g_strdup_printf("is still in this loop, which goes back to line %d, after %" PRId64
                                " steps; it may never end",
                                head->place.range.begin.line, steps);
    add(machine, FINDING_FAULT, loop->span->place,
        machine_call_at(machine, loop->loop_depth - 1)->name, predicate);
  } else {
    int64_t depth = machine_depth(machine) + machine->unwatched_calls;
    predicate = depth > DEEP_RECURSION
                    ? g_strdup_printf("is %" PRId64 " calls deep after %" PRId64
                                      " steps; its recursion may never stop",
                                      depth, steps)
                    : g_strdup_printf("is still running after %" PRId64 " steps", steps);
    add(machine, FINDING_FAULT, place ? place->span->place : whole_file(machine),
        place ? machine_innermost(machine)->facts.name : NULL, predicate);
  }
  machine_end(machine, RUN_TOO_LONG, PPC_ERROR_STATUS);
}

void report_runtime_error(Machine *machine, const char *file, int line, const char *format, ...) {
  if (machine_has_ended(machine))
    return;
  g_autoptr(GString) text = g_string_new("");
  if (file)
    g_string_printf(text, "%.*s:%d: ", (int)strcspn(file, (char[]){PPC_EXCERPT_MARK, 0}), file,
                    line);
  g_string_append(text, PPC_ERROR_PREFIX);
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
  g_string_append_c(text, '\n');
  console_write(machine, text->str, text->len, true);
  machine_end(machine, RUN_FAILED, PPC_ERROR_STATUS);
}

void outcome_publish(const Outcome *outcome) {
  for (guint i = 0; i < outcome->findings->len; i++) {
    Finding finding = g_array_index(outcome->findings, Finding, i);
    Diagnostics *diagnostics = diagnostics_new(finding.place.source, WARNINGS_SHOWN);
    (finding.kind == FINDING_FAULT ? diagnostics_error : diagnostics_warning)(
        diagnostics, finding.place.range, "%s", finding.text);
    diagnostics_publish(diagnostics);
    diagnostics_free(diagnostics);
  }
}
