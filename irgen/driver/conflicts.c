// Refuses options that contradict each other or the program.
#include "irgen/driver/options.h"
#include "irgen/system/complain.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool links(Action action) {
  return action == ACTION_EXECUTABLE || action == ACTION_RUN;
}

static bool runs_program(Action action) {
  return action == ACTION_RUN || action == ACTION_INTERPRET_PP || action == ACTION_INTERPRET_UPP;
}

static bool suit_target(const Options *options) {
  const Settings *settings = &options->settings;
  const Target *target = settings->target;
  if (settings->cpu && !target_has_cpu(target, settings->cpu))
    return complain("-target %s has no CPU '%s'", target->name, settings->cpu);
  const char *needs_linker = options->action == ACTION_OBJECT   ? "-c"
                             : options->exports->len            ? "-export"
                             : options->files->len              ? "a .c, .s or .o file"
                             : settings->debug == IR_DEBUG_FULL ? "-g"
                                                                : NULL;
  if (target->is_simulated && needs_linker)
    return complain("%s cannot be used with -target mips, which is for SPIM and MARS; "
                    "use -target mips-linux",
                    needs_linker);
  return true;
}

bool options_agree(const Options *options) {
  Action action = options->action;
  const char *flag = options->action_flag;
  if (action == ACTION_HELP || action == ACTION_VERSION)
    return true;
  if (!options->source)
    return complain("no Pseudo-Pascal source was given; 'ppc --help' shows the usage");
  if (!suit_target(options))
    return false;
  if (options->output && (runs_program(action) || action == ACTION_CHECK))
    return complain("-%s writes no file, so -o cannot be used with it", flag);
  if (options->output && g_str_has_suffix(options->output, ".p") && action != ACTION_PRINT_PP)
    return complain("'%s' is the name of a source; only -dpp writes one", options->output);
  if (options->files->len && !links(action))
    return complain("-%s does not link, so '%s' cannot be used with it", flag,
                    (char *)options->files->pdata[0]);
  if (options->exports->len && (links(action) || runs_program(action) ||
                                action == ACTION_EMIT_JAVA || action == ACTION_EMIT_HTML))
    return complain("-export needs -c or -S");
  if (options->saves_temps && action > ACTION_RUN)
    return complain("-%s builds no product, so -save-temps cannot be used with it", flag);
  if (!options->settings.folds && (options->reports_rewrites || action == ACTION_COMPARE_FOLDING))
    return complain("-fno-fold and -%s cannot be used together",
                    options->reports_rewrites ? "Rfold" : flag);
  for (guint i = 0; i < options->files->len; i++)
    if (access(options->files->pdata[i], R_OK) != 0)
      return complain("cannot read '%s': %s", (char *)options->files->pdata[i], strerror(errno));
  return true;
}

// Says who cannot call C, or returns NULL.
static const char *cannot_call_c(const Options *options) {
  if (options->action == ACTION_INTERPRET_PP || options->action == ACTION_INTERPRET_UPP)
    return "an interpreter";
  if (options->action == ACTION_EMIT_JAVA)
    return "the Java machine";
  bool needs_code = options->action == ACTION_ASSEMBLY || options->action == ACTION_RUN;
  return needs_code && options->settings.target->is_simulated ? "SPIM or MARS" : NULL;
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

bool options_suit_program(const Options *options, const PpProgram *program) {
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next) {
    const char *name = routine->name.text;
    bool is_taken = strcmp(name, "main") == 0 || g_str_has_prefix(name, "ppc_");
    if (is_taken && (routine->is_exported || !routine->body))
      return complain("'%s' cannot be shared with C: that name is the runtime's", name);
    if (routine->is_exported && is_needed_by_runtime(name))
      return complain("'%s' cannot be exported: the runtime needs the C library's own; "
                      "give the routine another name",
                      name);
    if (!routine->body && cannot_call_c(options))
      return complain("%s cannot call the external routine '%s'", cannot_call_c(options), name);
  }
  return true;
}
