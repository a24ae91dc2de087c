// Drives UPP's grammar, and reads its declarations.
#include "irgen/upp/parse.h"

#include "irgen/upp/grammar.h"
#include "irgen/upp/verify.h"

#include <inttypes.h>

// A name between double quotes is never one of UPP's own words.
static const char *reader_unquoted(const UppReader *reader, const char *name) {
  return *name == '"' ? arena_string(reader->arena, name + 1, strlen(name) - 2) : name;
}

// ppc's own text gives the size of an address first. The course's is always 4.
void reader_set_size(UppReader *reader, const UppToken *what, const UppToken *size) {
  UppProgram *program = reader->program;
  Diagnostics *diagnostics = reader->diagnostics;
  bool is_first = what[-1].kind == UPP_TOKEN_PROGRAM;
  if (strcmp(what->text, "addresses") == 0 && is_first) {
    if (size->number != 4 && size->number != 8)
      diagnostics_error(diagnostics, size->range, "an address takes 4 or 8 bytes");
    program->machine.address_size = size->number == 8 ? 8 : 4;
  } else if (strcmp(what->text, "globals") == 0 && !reader->has_globals_size &&
             g_tree_nnodes(reader->globals) == 0) {
    program->is_course_dialect = is_first;
    program->machine.address_size = is_first ? 4 : program->machine.address_size;
    reader->has_globals_size = true;
    if (size->number % program->machine.address_size || size->number > UPP_MAX_GLOBALS_SIZE)
      diagnostics_error(diagnostics, size->range, "the size must be a multiple of %d, up to %d",
                        program->machine.address_size, UPP_MAX_GLOBALS_SIZE);
    program->global_count =
        (int)(MIN(size->number, UPP_MAX_GLOBALS_SIZE) / program->machine.address_size);
  } else {
    diagnostics_error(diagnostics, what->range,
                      "after 'program' come 'addresses' and then 'globals', each at most once");
  }
}

UppVariable *reader_global(UppReader *reader, int64_t offset, Range range) {
  UppProgram *program = reader->program;
  int step = program->machine.address_size;
  int size = reader->has_globals_size ? program->global_count * step : UPP_MAX_GLOBALS_SIZE;
  if (offset < 0 || offset >= size || offset % step) {
    diagnostics_error(reader->diagnostics, range,
                      "there is no global at byte %" PRId64 ": they are %d bytes apart, in an area "
                      "of %d",
                      offset, step, size);
    return NULL;
  }
  int slot = (int)offset / step;
  UppVariable *global = g_tree_lookup(reader->globals, GINT_TO_POINTER(slot));
  if (!global) {
    global =
        ARENA_NEW(reader->arena, UppVariable, arena_printf(reader->arena, "global.%d", slot * step),
                  .is_global = true, .slot = slot, .position = range.begin);
    g_tree_insert(reader->globals, GINT_TO_POINTER(slot), global);
    program->global_count = MAX(program->global_count, slot + 1);
  }
  return global;
}

UppVariable *reader_declare(UppReader *reader, const UppToken *name) {
  const UppVariable *earlier = g_hash_table_lookup(reader->locals, name->text);
  if (earlier) {
    diagnostics_error(reader->diagnostics, name->range, "'%s' is declared twice", name->text);
    diagnostics_note(reader->diagnostics, (Range){earlier->position, earlier->position},
                     "the first declaration is here");
    return NULL;
  }
  UppVariable *local = ARENA_NEW(reader->arena, UppVariable, reader_unquoted(reader, name->text),
                                 .position = name->range.begin);
  g_hash_table_insert(reader->locals, (char *)name->text, local);
  return upp_add_local(reader->routine, local);
}

void reader_state_sort(UppReader *reader, UppVariable *variable, const UppToken *sort) {
  if (!variable || !sort)
    return;
  bool is_flag = strcmp(sort->text, "flag") == 0, is_address = strcmp(sort->text, "address") == 0;
  if (reader->program->is_course_dialect || !(is_flag || is_address))
    diagnostics_error(reader->diagnostics, sort->range, "UPP has no types; remove ': %s'",
                      sort->text);
  variable->sort = is_flag ? UPP_FLAG : UPP_ADDRESS;
  g_hash_table_add(reader->stated, &variable->sort);
}

void reader_start_routine(UppReader *reader, const UppToken *name) {
  UppRoutine *routine = g_hash_table_lookup(reader->routines, name->text);
  bool is_repeated = routine->position.offset != name->range.begin.offset;
  if (is_repeated)
    routine = ARENA_NEW(reader->arena, UppRoutine, .name = routine->name);
  reader->routine = routine;
  reader->heading = name;
  g_hash_table_remove_all(reader->locals);
}

void reader_end_heading(UppReader *reader, const UppToken *result_sort) {
  UppRoutine *routine = reader->routine;
  routine->formal_count = routine->variable_count;
  if (reader->heading[-1].number)
    routine->result = reader_declare(reader, reader->heading);
  else if (result_sort)
    diagnostics_error(reader->diagnostics, result_sort->range, "a procedure has no result");
  reader_state_sort(reader, routine->result, result_sort);
}

void reader_end_routine(UppReader *reader, UppStmt *body, Range end) {
  UppRoutine *routine = reader->routine;
  routine->body = body;
  routine->end = end.end;
  if (routine == reader->program->main && (!body || routine->formal_count || routine->result))
    diagnostics_error(reader->diagnostics, reader->heading->range,
                      "the main block must be a procedure with a body and no parameters");
}

// A routine can be called before it is read. Until then, a function has a stand-in for its result.
static void declare_routines(UppReader *reader) {
  UppProgram *program = reader->program;
  UppRoutine **link = &program->routines;
  for (const UppToken *token = (UppToken *)reader->tokens->data; token->kind; token++) {
    if (token->kind != UPP_TOKEN_ROUTINE || token[1].kind != UPP_TOKEN_NAME)
      continue;
    const char *name = token[1].text;
    if (g_hash_table_contains(reader->routines, name)) {
      diagnostics_error(reader->diagnostics, token[1].range, "'%s' is declared twice", name);
      continue;
    }
    *link = ARENA_NEW(reader->arena, UppRoutine, reader_unquoted(reader, name),
                      program->routine_count++, token[1].range.begin,
                      .result = token->number ? ARENA_NEW(reader->arena, UppVariable, .name = name)
                                              : NULL);
    g_hash_table_insert(reader->routines, (char *)name, *link);
    link = &(*link)->next;
  }
  program->main = g_hash_table_lookup(reader->routines, UPP_MAIN_NAME);
}

static void check_argument_counts(const UppReader *reader) {
  for (guint i = 0; i < reader->calls->len; i++) {
    const Parsed *call = &g_array_index(reader->calls, Parsed, i);
    const UppRoutine *routine = call->expr->call.routine;
    if (routine->end.line && call->height != routine->formal_count)
      diagnostics_error(reader->diagnostics, call->range, "'%s' takes %d argument%s, not %d",
                        routine->name, routine->formal_count, routine->formal_count == 1 ? "" : "s",
                        call->height);
  }
}

static int compare_slots(const void *left, const void *right) {
  return GPOINTER_TO_INT(left) - GPOINTER_TO_INT(right);
}

UppProgram *upp_parse(Arena *arena, const Source *source, UppMachine machine,
                      Diagnostics *diagnostics) {
  g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(UppToken));
  g_autoptr(GArray) calls = g_array_new(false, false, sizeof(Parsed));
  g_autoptr(GHashTable) routines = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) locals = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) stated = g_hash_table_new(NULL, NULL);
  g_autoptr(GTree) globals = g_tree_new(compare_slots);
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  UppReader reader = {.arena = arena,
                      .diagnostics = diagnostics,
                      .program = ARENA_NEW(arena, UppProgram, .source = source, .machine = machine),
                      .tokens = tokens,
                      .routines = routines,
                      .locals = locals,
                      .globals = globals,
                      .stated = stated,
                      .calls = calls,
                      .statements = statements};
  upp_scan(&reader);
  declare_routines(&reader);
  upp_grammar_parse(&reader);
  check_argument_counts(&reader);
  if (diagnostics_error_count(diagnostics))
    return NULL;
  reader_complete(&reader);
  upp_verify(reader.program, diagnostics);
  return diagnostics_error_count(diagnostics) ? NULL : reader.program;
}
