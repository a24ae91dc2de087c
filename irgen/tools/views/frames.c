// Draws each routine's stack frame, with higher addresses at the top.
#include "irgen/target/assembly/frame.h"
#include "irgen/tools/views/views.h"

#include <string.h>

enum { ADDRESS_WIDTH = 13, BOX_WIDTH = 36 };

typedef struct {
  Arena *arena;
  const Target *target;
  const Frame *frame;
  Listing *out;
} Drawing;

static void draw_rule(const Drawing *drawing, char stroke, const char *remark) {
  g_autofree char *rule = g_strnfill(BOX_WIDTH + 2, stroke);
  listing_add_line(drawing->out, 0, "%*s +%s+%s", ADDRESS_WIDTH, "", rule, remark);
}

static void draw_slot(const Drawing *drawing, Slot slot) {
  listing_add_line(drawing->out, 0, "%*s | %-*s | %d byte%s", ADDRESS_WIDTH,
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
    listing_add_line(drawing->out, 0, "  %s arrives %s %s", formal->name, place ? "in" : "at",
                     place ? place : frame_address(drawing->arena, drawing->frame, offset));
  }
  if (routine->result)
    listing_add_line(drawing->out, 0, "  the result leaves in %s",
                     convention->result_registers[routine->result->sort]);
}

static void draw_routine(const Compilation *compilation, const UppRoutine *routine,
                         const AsmPart *code, const char *layout, Listing *out) {
  const Target *target = compilation->settings.target;
  Build build = compilation_build(compilation);
  routine = frame_routine_as_called(&build, routine, code->function);
  Frame frame = frame_read(&build, routine, code, layout);
  Drawing drawing = {compilation->arena, target, &frame, out};
  describe_call(&drawing, routine);
  if (!frame.saves_return_address && strcmp(routine->name, UPP_MAIN_NAME) != 0)
    listing_add_line(out, 0, "  the return address stays in %s",
                     target->convention->return_address_register);
  if (frame.slots->len > 0)
    draw_slots(&drawing);
  else if (frame.size > 0)
    listing_add_line(out, 0, "  it takes %d bytes, for the arguments of its calls", frame.size);
  else
    listing_add_line(out, 0, "  it keeps nothing on the stack");
  g_array_unref(frame.slots);
}

Listing *view_frames_listing(const Compilation *compilation) {
  const Settings *settings = &compilation->settings;
  g_autoptr(GHashTable) functions = assembly_functions(compilation->assembly);
  Listing *out = listing_new();
  listing_add_line(out, 0, "Stack frames for %s at -O%c.%s", settings->target->name,
                   LEVEL_NAMES[settings->level],
                   settings->level ? " A variable with no slot lives in registers." : "");
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next) {
    if (!routine->body)
      continue;
    const char *symbol = compilation_symbol(compilation, routine);
    const AsmPart *code = g_hash_table_lookup(functions, symbol);
    listing_start_line(out, 0, 0);
    listing_enter(out, routine->name);
    if (routine == compilation->upp->main)
      listing_add_line(out, 0, "main block");
    else
      listing_add_line(out, 0, "%s %s", routine->result ? "function" : "procedure", routine->name);
    if (code)
      draw_routine(compilation, routine, code,
                   g_hash_table_lookup(compilation->frame_layouts, symbol), out);
    else
      listing_add_line(out, 0, "  it has no code of its own: each call was inlined or removed");
    listing_enter(out, NULL);
  }
  listing_finish(out);
  return out;
}

bool view_frames(Compilation *compilation, Focus focus, GString *out) {
  compilation->settings.has_runtime = compilation->settings.is_for_c; // which may change the code
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return false;
  g_autoptr(Listing) listing = view_frames_listing(compilation);
  listing_append_to(listing, focus.routine, out);
  return true;
}
