// The command line.
#pragma once

#include "irgen/pipeline/pipeline.h"

typedef enum {
  ACTION_EXECUTABLE,
  ACTION_ASSEMBLY,
  ACTION_OBJECT,
  ACTION_RUN,
  ACTION_CHECK,
  ACTION_INTERPRET_PP,
  ACTION_INTERPRET_UPP,
  ACTION_GRADE,
  ACTION_HELP,
  ACTION_VERSION,
  ACTION_PRINT_RULES,
  ACTION_PROVE_RULES,
  // Views, which go to standard output:
  ACTION_PRINT_PP,
  ACTION_FORMAT,
  ACTION_PRINT_UPP,
  ACTION_PRINT_OPTIMISED_UPP,
  ACTION_EMIT_LLVM,
  ACTION_EMIT_AST,
  ACTION_EMIT_CALL_GRAPH,
  ACTION_EMIT_JAVA,
  ACTION_EMIT_FRAMES,
  ACTION_EMIT_HTML,
  ACTION_COMPARE_FOLDING,
  ACTION_TRACE,
  // Those that can start from IR, like ACTION_EMIT_LLVM:
  ACTION_PRINT_PASSES,
  ACTION_EMIT_JSON,
  ACTION_PRINT_CHANGED,
  ACTION_EMIT_CFG,
  ACTION_PRINT_MIR,
  ACTION_EMIT_INTERFERENCE,
} Action;

enum { DEFAULT_STEPS = 100000000 };

typedef struct {
  Action action;
  const char *action_flag; // as in "S"; NULL for the default
  const char *source;
  Form form;                  // of the source, by its extension
  const char *output;         // NULL for the default
  const char *rules;          // the file of fold rules; NULL for ppc's own
  const char *stop, *routine; // each NULL for all
  const char *input;          // for a recorded run, or NULL
  GPtrArray *files;           // to link with, or to check
  const char *inputs;         // the folder of inputs for them
  const char *worksheet;      // Moodle's, or NULL
  int64_t most_steps;         // of a run on ppc's machine
  int64_t colour_count;       // or 0
  GPtrArray *exports;         // up to a NULL
  Standard standard;
  WarningMode warnings;
  bool names_target, names_level, reports_rewrites, saves_temps, has_tracer;
  Settings settings;
} Options;

// Complains and returns false if the command line is wrong.
bool options_parse(Options *options, int count, char **arguments);
// Once the target is sure, works out the rest of the settings. It too may complain.
bool options_complete(Options *options);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

void options_print_help(GString *out);

// In conflicts.c. Complains and returns false if the options contradict each other.
bool options_agree(const Options *options);
// Likewise, if they do not suit the target.
bool options_suit_target(const Options *options);
// Likewise, if the program cannot be treated as they ask.
bool options_suit_program(const Options *options, const Compilation *compilation);
