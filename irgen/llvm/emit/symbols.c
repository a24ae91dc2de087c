// The one place that names symbols. A user's name gets a prefix with a dot, so that it meets no
// name of C's, LLVM's, the runtime's or an assembler's.
#include "irgen/llvm/emit/emitter.h"

const char *ir_main_symbol(bool is_beside_libc) {
  return is_beside_libc ? "ppc_program" : "main";
}

const char *ir_routine_symbol(Arena *arena, const Facts *facts, const UppRoutine *routine,
                              bool is_beside_libc) {
  if (routine == facts->program->main)
    return ir_main_symbol(is_beside_libc);
  bool has_c_name = !routine->body || (routine->is_exported && !needs_wrapper(facts, routine));
  return has_c_name ? routine->name : arena_printf(arena, "pp.%s", routine->name);
}

const char *ir_routine_of_symbol(const char *symbol) {
  bool has_prefix = g_str_has_prefix(symbol, "pp.") || g_str_has_prefix(symbol, "vector.");
  const char *start = has_prefix ? strchr(symbol, '.') + 1 : symbol;
  g_autofree char *name = g_strndup(start, strcspn(start, "."));
  bool is_main = !has_prefix && (strcmp(name, ir_main_symbol(false)) == 0 ||
                                 strcmp(name, ir_main_symbol(true)) == 0);
  return g_intern_string(is_main ? UPP_MAIN_NAME : name);
}

const char *ir_global_symbol(Arena *arena, const UppVariable *global) {
  return arena_printf(arena, "var.%s", global->name);
}

const char *ir_global_of_symbol(const char *symbol) {
  return symbol && g_str_has_prefix(symbol, "var.") ? symbol + strlen("var.") : NULL;
}

// Exporting one of these would replace what the runtime, the C library or the linker relies on.
static bool is_needed_by_runtime(const char *name) {
  static const char *const NAMES[] = {"calloc",
                                      "clearerr",
                                      "exit",
                                      "ferror",
                                      "fflush",
                                      "free",
                                      "getchar",
                                      "malloc",
                                      "memcpy",
                                      "memmove",
                                      "memset",
                                      "realloc",
                                      "stderr",
                                      "stdin",
                                      "stdout",
                                      "ungetc",
                                      "pthread_attr_destroy",
                                      "pthread_attr_getstack",
                                      "pthread_getattr_np",
                                      "pthread_self",
                                      "_edata",
                                      "_end",
                                      "_etext",
                                      "_fini",
                                      "_init",
                                      "_start",
                                      "_DYNAMIC",
                                      "_GLOBAL_OFFSET_TABLE_",
                                      "_IO_stdin_used",
                                      "_gp",
                                      NULL};
  return g_strv_contains(NAMES, name) || g_str_has_prefix(name, "__");
}

const char *ir_name_problem(const UppRoutine *routine) {
  if (routine->body && !routine->is_exported)
    return NULL;
  if (strcmp(routine->name, "main") == 0 || g_str_has_prefix(routine->name, "ppc_"))
    return "that name is the runtime's";
  if (routine->is_exported && is_needed_by_runtime(routine->name))
    return "the runtime needs the C library's own; give the routine another name";
  return NULL;
}
