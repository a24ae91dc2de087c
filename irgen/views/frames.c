// Draws each routine's stack frame, with higher addresses at the top.
#include "irgen/target/frame.h"
#include "irgen/views/views.h"

#include <string.h>

enum { ADDRESS_WIDTH = 13, BOX_WIDTH = 36 };

typedef struct {
  Arena *arena;
  const Target *target;
  const Frame *frame;
  GString *out;
} Drawing;

static void draw_rule(const Drawing *drawing, char stroke, const char *remark) {
  g_autofree char *rule = g_strnfill(BOX_WIDTH + 2, stroke);
  g_string_append_printf(drawing->out, "%*s +%s+%s\n", ADDRESS_WIDTH, "", rule, remark);
}

static void draw_slot(const Drawing *drawing, Slot slot) {
  g_string_append_printf(drawing->out, "%*s | %-*s | %d byte%s\n", ADDRESS_WIDTH,
                         frame_address(drawing->arena, drawing->frame, slot.offset), BOX_WIDTH,
                         slot.contents, slot.size, slot.size == 1 ? "" : "s");
}

static void draw_gap(const Drawing *drawing, int top, int bottom, const char *contents) {
  if (top > bottom)
    draw_slot(drawing, (Slot){bottom, top - bottom, contents, NULL});
}

static void draw_slots(const Drawing *drawing) {
  const Frame *frame = drawing->frame;
  const Slot *slot = &g_array_index(frame->slots, Slot, 0), *end = slot + frame->slots->len;
  if (slot->offset >= 0) {
    draw_rule(drawing, '-', " the caller's frame");
    for (; slot < end && slot->offset >= 0; slot++)
      draw_slot(drawing, *slot);
    draw_gap(drawing, slot[-1].offset, 0, "room for the register arguments");
  }
  draw_rule(drawing, '=',
            arena_printf(drawing->arena, " %s before the call",
                         drawing->target->convention->stack_pointer));
  int reached = 0;
  for (; slot < end; reached = slot++->offset) {
    draw_gap(drawing, reached, slot->offset + slot->size, "unused");
    draw_slot(drawing, *slot);
  }
  draw_gap(drawing, reached, -frame->size, "arguments of calls, or padding");
  if (reached < 0 || frame->size > 0)
    draw_rule(drawing, '-', "");
}

static void describe_call(const Drawing *drawing, const UppRoutine *routine) {
  const Convention *convention = drawing->target->convention;
  const UppVariable *formal = routine->variables;
  for (int i = 0, offset; i < routine->formal_count; i++, formal = formal->next) {
    const char *place = frame_argument_place(drawing->target, formal, &offset);
    g_string_append_printf(drawing->out, "  %s arrives %s %s\n", formal->name, place ? "in" : "at",
                           place ? place : frame_address(drawing->arena, drawing->frame, offset));
  }
  if (routine->result)
    g_string_append_printf(drawing->out, "  the result leaves in %s\n",
                           convention->result_registers[routine->result->sort]);
}

static void draw_routine(const Compilation *compilation, const UppRoutine *routine,
                         const AsmPart *code, const char *layout, GString *out) {
  const Target *target = compilation->settings.target;
  Build build = compilation_build(compilation);
  Frame frame = frame_read(&build, routine, code, layout);
  Drawing drawing = {compilation->arena, target, &frame, out};
  describe_call(&drawing, routine);
  if (!frame.saves_return_address && routine != compilation->upp->main)
    g_string_append_printf(out, "  the return address stays in %s\n",
                           target->convention->return_address_register);
  if (frame.slots->len > 0)
    draw_slots(&drawing);
  else
    g_string_append(out, "  it keeps nothing on the stack\n");
  g_array_unref(frame.slots);
}

void view_frames_of(const Compilation *compilation, GString *out) {
  const Settings *settings = &compilation->settings;
  g_autoptr(GHashTable) functions = assembly_functions(compilation->assembly);
  g_string_append_printf(out, "Stack frames for %s at -O%c.%s\n", settings->target->name,
                         LEVEL_NAMES[settings->level],
                         settings->level ? " A variable with no slot lives in registers." : "");
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next) {
    if (!routine->body)
      continue;
    const char *symbol = compilation_symbol(compilation, routine);
    const AsmPart *code = g_hash_table_lookup(functions, symbol);
    if (routine == compilation->upp->main)
      g_string_append(out, "\nmain block\n");
    else
      g_string_append_printf(out, "\n%s %s\n", routine->result ? "function" : "procedure",
                             routine->name);
    if (code)
      draw_routine(compilation, routine, code,
                   g_hash_table_lookup(compilation->frame_layouts, symbol), out);
    else
      g_string_append(out, "  it has no code of its own: each call was inlined or removed\n");
  }
}

bool view_frames(const Compilation *original, GString *out) {
  g_autoptr(Compilation) compilation = compilation_fork(original, original->settings);
  compilation->settings.has_runtime = original->settings.is_for_c; // which may change the code
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return false;
  view_frames_of(compilation, out);
  return true;
}
