// Writes the programs that the marker derives from the reference.
#include "irgen/tools/mark/marker.h"

static bool is_simple(PpType type) {
  return type.dimensions <= 1;
}

bool caller_can_call(const PpProgram *program, const PpRoutine *routine) {
  bool can = routine != program->main && (!routine->result || is_simple(routine->result->type));
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    can &= is_simple(formal->type);
  return can;
}

static void note_global(PpExpr *expr, void *uses) {
  *(bool *)uses |= expr->kind == PP_VARIABLE && expr->variable.declaration->is_global;
}

bool routine_stands_alone(Arena *arena, const PpProgram *program, const PpRoutine *routine) {
  Graph calls = *program->calls;
  calls.arena = arena;
  calls.is_reachable = ARENA_ARRAY(arena, bool, (size_t)calls.node_count);
  graph_mark_reachable(&calls, routine->index);
  bool depends = false;
  for (const PpRoutine *other = program->routines; other; other = other->next)
    if (calls.is_reachable[other->index])
      pp_walk(other->body, (PpVisitor){note_global, NULL, &depends});
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    depends |= pp_type_is_array(formal->type);
  return !depends;
}

// An array of bytes is given text, with no 0 in it. This is caller_character, in PP.
static const char CHARACTER[] =
    "function tried_character (tried_code : integer) : integer;\n"
    "begin\n"
    "  if tried_code >= 32 and tried_code <= 126 then tried_character := tried_code\n"
    "  else tried_character := 97 + (tried_code mod 26 + 26) mod 26\n"
    "end;\n";

char caller_character(int32_t value) {
  return (char)(value >= ' ' && value <= '~' ? value : 'a' + (value % 26 + 26) % 26);
}

// The new names all start with `tried_`.
static void read_argument(const PpVariable *formal, GString *out) {
  const char *value = formal->type.base == PP_TYPE_BOOLEAN ? "readln() mod 2 <> 0"
                      : formal->type.base == PP_TYPE_BYTE  ? "tried_character(readln())"
                                                           : "readln()";
  int slot = formal->slot;
  g_autofree char *type = pp_type_name(formal->type);
  if (pp_type_is_array(formal->type))
    g_string_append_printf(
        out,
        "  tried_%d := new %s [readln()];\n"
        "  for tried_i := 0 to length(tried_%d) - 1 do tried_%d[tried_i] := %s;\n",
        slot, type, slot, slot, value);
  else
    g_string_append_printf(out, "  tried_%d := %s;\n", slot, value);
}

static void write_value(const PpVariable *variable, GString *out) {
  int slot = variable->slot;
  if (pp_type_is_array(variable->type))
    g_string_append_printf(out,
                           "  for tried_i := 0 to length(tried_%d) - 1 do write(tried_%d[tried_i], "
                           "' ');\n  writeln;\n",
                           slot, slot);
  else
    g_string_append_printf(out, "  writeln(tried_%d);\n", slot);
}

static void declare(const PpVariable *variables, GString *out) {
  for (; variables; variables = variables->next) {
    g_autofree char *type = pp_type_name(variables->type);
    g_string_append_printf(out, " tried_%d : %s;", variables->slot, type);
  }
}

static void write_trier(const PpRoutine *routine, GString *out) {
  g_string_append_printf(out, "procedure tried_routine_%d ();\nvar tried_i : integer;",
                         routine->index);
  declare(routine->formals, out);
  declare(routine->result, out);
  g_string_append(out, "\nbegin\n");
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    read_argument(formal, out);
  if (routine->result)
    g_string_append_printf(out, "  tried_%d :=", routine->result->slot);
  g_string_append_printf(out, " %s(", routine->name.text);
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    g_string_append_printf(out, "tried_%d%s", formal->slot, formal->next ? ", " : "");
  g_string_append(out, ");\n");
  if (routine->result)
    write_value(routine->result, out);
  for (const PpVariable *formal = routine->formals; formal; formal = formal->next)
    if (pp_type_is_array(formal->type))
      write_value(formal, out);
  g_string_append(out, "end;\n");
}

const Source *caller_write(Arena *arena, const PpProgram *program) {
  g_autoptr(GString) text =
      g_string_new_len(program->source->text, program->main->body->range.begin.offset);
  g_autoptr(GString) choice = g_string_new("");
  if (strcasestr(program->source->text, "byte"))
    g_string_append(text, CHARACTER);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    if (caller_can_call(program, routine)) {
      write_trier(routine, text);
      g_string_append_printf(choice, "  if tried_i = %d then tried_routine_%d();\n", routine->index,
                             routine->index);
    }
  g_string_append_printf(
      text,
      "procedure tried_any (tried_i : integer);\nbegin\n%send;\nbegin tried_any(readln()) end.\n",
      choice->str);
  return source_new(arena, program->source->name, text->str, text->len);
}

static void append_range(GString *out, const Source *source, int begin, int end) {
  g_string_append_len(out, source->text + begin, end - begin);
}

// The support's routines come last, so that the reference's keep their line numbers.
const Source *source_with_support(Arena *arena, const PpProgram *program,
                                  const PpProgram *support) {
  const Source *source = program->source;
  int main_start = program->main->body->range.begin.offset;
  g_autoptr(GString) text = g_string_new_len(source->text, source->length);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next) {
    if (routine->body || !pp_find_routine(support, routine->name.text))
      continue;
    char *end = text->str + routine->range.end.offset;
    end += end[-1] == ';' ? 0 : strcspn(end, ";") + 1;
    for (char *at = text->str + routine->range.begin.offset; at < end; at++)
      *at = *at == '\n' ? '\n' : ' ';
  }
  g_autoptr(GString) added = g_string_new("");
  if (support->routines != support->main)
    append_range(added, support->source, support->routines->range.begin.offset,
                 support->main->body->range.begin.offset);
  g_string_insert(text, main_start, added->str);
  return source_new(arena, source->name, text->str, text->len);
}
