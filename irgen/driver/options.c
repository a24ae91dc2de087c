// Parses the command line. One table drives both the parser and --help.
#include "irgen/driver/options.h"

#include "frontend/support/files.h"
#include "frontend/support/messages.h"
#include "frontend/support/spelling.h"
#include "irgen/target/java/java.h"
#include "irgen/tools/machine/assembler/image.h"

#include <getopt.h>
#include <string.h>

// getopt returns 1 for a file, a letter for a one-letter option, and otherwise one of these.
enum {
  OPTION_FILE = 1,
  OPTION_TARGET = 256,
  OPTION_CPU,
  OPTION_STANDARD,
  OPTION_EXPORT,
  OPTION_NO_CHECKS,
  OPTION_NO_FOLD,
  OPTION_NO_RUNTIME,
  OPTION_ONLY_PASS,
  OPTION_SKIP_PASS,
  OPTION_RULES,
  OPTION_INPUTS,
  OPTION_WORKSHEET,
  OPTION_STOP,
  OPTION_INPUT,
  OPTION_STEPS,
  OPTION_COLOUR,
  OPTION_TRACER,
  OPTION_ROUTINE,
  OPTION_COLLECT_ALWAYS,
  OPTION_REPORT_REWRITES,
  OPTION_SAVE_TEMPS,
  OPTION_WARNINGS_ARE_ERRORS,
  OPTION_ACTION, // plus an Action
};

typedef struct {
  const char *name;
  const char *argument; // as --help shows it
  int code;
  const char *help; // an entry with only this is a heading
} Flag;

static const Flag FLAGS[] = {
    {.help = "Products (without one of these, an executable; for mips, assembly)"},
    {"S", NULL, 'S', "Write assembly"},
    {"c", NULL, 'c', "Write an object"},
    {"run", NULL, OPTION_ACTION + ACTION_RUN, "Build and run at once, leaving no file"},
    {"steps", "=N", OPTION_STEPS, "With -run: let hand-written assembly take N steps"},
    {"fsyntax-only", NULL, OPTION_ACTION + ACTION_CHECK, "Only check the program"},
    {"o", " FILE", 'o', "Write to FILE; - is standard output"},
    {"save-temps", NULL, OPTION_SAVE_TEMPS, "Also keep the UPP, IR, assembly and object"},
    {"fno-runtime", NULL, OPTION_NO_RUNTIME, "With -S: write only the program's own code"},
    {"export", " NAME", OPTION_EXPORT, "With -c, -S or -target mips: let C call the routine NAME"},
    {.help = "Code"},
    {"target", " NAME", OPTION_TARGET, "One of the targets below"},
    {"O", "0 to -O3", 'O', "Optimisation level; the default is 2, or 0 with -g"},
    {"Og", NULL, 'O', "Textbook code: variables in registers, every call and loop as written"},
    {"g", NULL, 'g', "Add debug information, for gdb"},
    {"march", "=CPU", OPTION_CPU, "Use the instructions of CPU, or with 'native' of this machine"},
    {"fno-checks", NULL, OPTION_NO_CHECKS, "Do not check indexes and divisors"},
    {"fno-fold", NULL, OPTION_NO_FOLD, "Turn ppc's folder off"},
    {"fcollect-always", NULL, OPTION_COLLECT_ALWAYS,
     "Collect unreachable arrays at every allocation"},
    {.help = "Stages and views (to standard output)"},
    {"ipp", NULL, OPTION_ACTION + ACTION_INTERPRET_PP, "Interpret the PP"},
    {"iupp", NULL, OPTION_ACTION + ACTION_INTERPRET_UPP, "Interpret the UPP that LLVM would get"},
    {"dpp", NULL, OPTION_ACTION + ACTION_PRINT_PP, "Print the PP"},
    {"format", NULL, OPTION_ACTION + ACTION_FORMAT, "Print the source laid out, with its comments"},
    {"dupp", NULL, OPTION_ACTION + ACTION_PRINT_UPP, "Print the UPP, as lowered and folded"},
    {"dupp-opt", NULL, OPTION_ACTION + ACTION_PRINT_OPTIMISED_UPP, "Print the UPP that LLVM gets"},
    {"only-pass", "=PASS", OPTION_ONLY_PASS, "Run just this one of the passes from UPP to UPP"},
    {"emit-llvm", NULL, OPTION_ACTION + ACTION_EMIT_LLVM, "Print the LLVM IR"},
    {"emit-ast", NULL, OPTION_ACTION + ACTION_EMIT_AST,
     "Print the checked tree as JSON, or draw it with -o FILE.svg"},
    {"emit-callgraph", NULL, OPTION_ACTION + ACTION_EMIT_CALL_GRAPH,
     "Print the call graph as DOT; draw it with -o FILE.svg, .png or .pdf"},
    {"emit-java", NULL, OPTION_ACTION + ACTION_EMIT_JAVA, "Print the flat Java machine, ProgTrad"},
    {"ftracer", NULL, OPTION_TRACER, "With -emit-java: add code that can show each step"},
    {"emit-frames", NULL, OPTION_ACTION + ACTION_EMIT_FRAMES, "Draw each routine's stack frame"},
    {"emit-html", NULL, OPTION_ACTION + ACTION_EMIT_HTML,
     "Print one page that links all the stages"},
    {"emit-json", NULL, OPTION_ACTION + ACTION_EMIT_JSON,
     "Print the messages, tokens and listings as data"},
    {"trace", NULL, OPTION_ACTION + ACTION_TRACE,
     "Draw the stack at each call and return; the default level is -Og"},
    {"input", " FILE", OPTION_INPUT, "The program's input, for -trace and for a run in -emit-html"},
    {"routine", " NAME", OPTION_ROUTINE, "Limit a view to one routine"},
    {.help = "Passes and the back end (graphs are DOT, or drawn with -o FILE.svg, .png or .pdf)"},
    {"print-passes", NULL, OPTION_ACTION + ACTION_PRINT_PASSES, "List the stages of this compile"},
    {"print-changed", NULL, OPTION_ACTION + ACTION_PRINT_CHANGED,
     "Show what each pass changed, and why"},
    {"stop-after", "=PASS", OPTION_STOP, "Show the program as it is after that pass"},
    {"skip-pass", "=PASS", OPTION_SKIP_PASS, "Leave out that pass, to see what it is worth"},
    {"emit-cfg", NULL, OPTION_ACTION + ACTION_EMIT_CFG, "Print the control-flow graph"},
    {"dmir", NULL, OPTION_ACTION + ACTION_PRINT_MIR,
     "Print the selected instructions, with what is live"},
    {"emit-interference", NULL, OPTION_ACTION + ACTION_EMIT_INTERFERENCE,
     "Print the coloured interference graph"},
    {"colour", "=K", OPTION_COLOUR,
     "With -emit-interference: the textbook's steps, for K registers"},
    {.help = "Folding"},
    {"Rfold", NULL, OPTION_REPORT_REWRITES, "Report each rewrite, on standard error"},
    {"compare-folding", NULL, OPTION_ACTION + ACTION_COMPARE_FOLDING,
     "Set ppc's folding beside LLVM's"},
    {"fold-rules", " FILE", OPTION_RULES, "Fold with the rules of FILE, instead of ppc's"},
    {"print-fold-rules", NULL, OPTION_ACTION + ACTION_PRINT_RULES,
     "Print the rules in use; needs no source"},
    {"prove-rules", NULL, OPTION_ACTION + ACTION_PROVE_RULES,
     "Prove the rules in use with Z3; needs no source"},
    {.help = "Marking"},
    {"check", NULL, OPTION_ACTION + ACTION_GRADE,
     "Mark answers, folders or zips: -check ref.p|lab.exercise|SUITE ANSWER..."},
    {"inputs", " FOLDER", OPTION_INPUTS,
     "With -check: use the *.in of FOLDER, not generated inputs"},
    {"worksheet", " FILE", OPTION_WORKSHEET,
     "With -check: fill in Moodle's grading worksheet, for -o"},
    {.help = "Language and messages"},
    {"std", "=course", OPTION_STANDARD, "Refuse ppc's additions to the course's language"},
    {"w", NULL, 'w', "Hide warnings"},
    {"Werror", NULL, OPTION_WARNINGS_ARE_ERRORS, "Treat warnings as errors"},
    {"help", NULL, OPTION_ACTION + ACTION_HELP, "Print this list"},
    {"version", NULL, OPTION_ACTION + ACTION_VERSION, "Print the version"},
};

enum { MOST_COLOURS = 64 };

#define SHORT_OPTIONS "-:Scgwo:O::"

static void append_targets(GString *out) {
  for (const Target *const *target = TARGETS; *target; target++)
    g_string_append_printf(out, "%s%s", target == TARGETS ? "" : ", ", (*target)->name);
}

void options_print_help(GString *out) {
  g_string_append(out, "Usage: ppc [option...] prog.p|prog.upp|prog.ll [file.c|file.s|file.o...]\n"
                       "       ppc -run|-trace|-emit-html|-fsyntax-only [option...] prog.s...\n"
                       "Compiles Pseudo-Pascal, UPP or LLVM IR. The source - is standard input.\n"
                       "Also runs hand-written assembly, and explains its mistakes.\n");
  for (const Flag *flag = FLAGS; flag < FLAGS + G_N_ELEMENTS(FLAGS); flag++) {
    g_autofree char *usage = g_strconcat("-", flag->name, flag->argument, NULL);
    if (flag->name)
      g_string_append_printf(out, "  %-20s%s\n", usage, flag->help);
    else
      g_string_append_printf(out, "\n%s:\n", flag->help);
  }
  g_string_append(out, "\nTargets, of which the first is the default:\n  ");
  append_targets(out);
  g_string_append_c(out, '\n');
}

static const char *flag_name(int code) {
  const Flag *flag = FLAGS;
  while (flag->code != code)
    flag++;
  return flag->name;
}

static bool set_action(Options *options, Action action, int code) {
  Action earlier = options->action;
  // `-S -emit-llvm` is how clang is asked for IR.
  if (earlier == ACTION_EMIT_LLVM && action == ACTION_ASSEMBLY)
    return true;
  bool refines = earlier == ACTION_ASSEMBLY && action == ACTION_EMIT_LLVM;
  if (options->action_flag && earlier != action && !refines)
    return complain("-%s and -%s cannot be used together", options->action_flag, flag_name(code));
  options->action = action;
  options->action_flag = flag_name(code);
  return true;
}

static bool add_file(Options *options, char *path) {
  bool is_answer = options->action == ACTION_GRADE && options->source;
  if (is_answer || path_has_extension(path, ".c") || path_is_assembly(path) ||
      path_has_extension(path, ".o"))
    g_ptr_array_add(options->files, path);
  else if (path_has_extension(path, ".rules"))
    return complain("to use the rules of '%s', put -fold-rules before its name", path);
  else if (options->source)
    return complain("ppc takes one source at a time, but got '%s' and '%s'", options->source, path);
  else
    options->source = path;
  return true;
}

static bool set_target(Options *options, const char *name) {
  options->names_target = true;
  options->settings.target = target_find(name);
  if (options->settings.target)
    return true;
  g_autoptr(GString) names = g_string_new("");
  append_targets(names);
  return complain("unknown target '%s'; the targets are %s", name, names->str);
}

static bool set_level(Options *options, const char *digit) {
  const char *name = digit && strlen(digit) == 1 ? strchr(LEVEL_NAMES, *digit) : NULL;
  if (!name)
    return complain("unknown level '-O%s'; the levels are -O0 to -O3, and -Og", digit ? digit : "");
  options->settings.level = (Level)strcspn(LEVEL_NAMES, digit);
  options->names_level = true;
  return true;
}

static bool set_only_pass(Options *options, const char *name) {
  options->settings.only_pass = name;
  if (stage_named(name) && stage_is_upp_pass(stage_named(name)))
    return true;
  g_autoptr(GString) names = g_string_new("");
  for (const Stage *stage = STAGES; stage->name; stage++)
    if (stage_is_upp_pass(stage))
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", stage->name);
  return complain("unknown pass '%s'; the passes on UPP are %s", name, names->str);
}

static bool set_standard(Options *options, const char *name) {
  options->standard = strcmp(name, "course") == 0 ? STANDARD_COURSE : STANDARD_PPC;
  return options->standard == STANDARD_COURSE || strcmp(name, "ppc") == 0 ||
         complain("unknown standard '%s'; use -std=course or -std=ppc", name);
}

static bool set_warnings(Options *options, WarningMode mode) {
  if (options->warnings != WARNINGS_SHOWN && options->warnings != mode)
    return complain("-w and -Werror cannot be used together");
  options->warnings = mode;
  return true;
}

static bool reject_option(const char *typed) {
  g_autofree char *name = g_strdup(typed + strspn(typed, "-"));
  Suggestion suggestion = suggestion_for(name);
  for (const Flag *flag = FLAGS; flag < FLAGS + G_N_ELEMENTS(FLAGS); flag++)
    if (flag->name)
      suggestion_consider(&suggestion, flag->name);
  if (suggestion.best)
    return complain("unknown option '%s'; did you mean '-%s'?", typed, suggestion.best);
  return complain("unknown option '%s'; 'ppc --help' lists the options", typed);
}

// For the options that cannot be wrong on their own.
static void record(Options *options, int code, char *argument) {
  Settings *settings = &options->settings;
  if (code == OPTION_EXPORT)
    g_ptr_array_add(options->exports, argument);
  options->output = code == 'o' ? argument : options->output;
  options->inputs = code == OPTION_INPUTS ? argument : options->inputs;
  options->worksheet = code == OPTION_WORKSHEET ? argument : options->worksheet;
  options->input = code == OPTION_INPUT ? argument : options->input;
  options->stop = code == OPTION_STOP ? argument : options->stop;
  options->routine = code == OPTION_ROUTINE ? argument : options->routine;
  options->rules = code == OPTION_RULES ? argument : options->rules;
  settings->cpu = code == OPTION_CPU ? argument : settings->cpu;
  settings->debug = code == 'g' ? IR_DEBUG_FULL : settings->debug;
  settings->has_checks &= code != OPTION_NO_CHECKS;
  settings->has_runtime &= code != OPTION_NO_RUNTIME;
  settings->folds &= code != OPTION_NO_FOLD;
  settings->collects_always |= code == OPTION_COLLECT_ALWAYS;
  options->reports_rewrites |= code == OPTION_REPORT_REWRITES;
  options->has_tracer |= code == OPTION_TRACER;
  options->saves_temps |= code == OPTION_SAVE_TEMPS;
}

static bool apply(Options *options, int code, char *argument, const char *typed) {
  switch (code) {
  case 'S':
    return set_action(options, ACTION_ASSEMBLY, code);
  case 'c':
    return set_action(options, ACTION_OBJECT, code);
  case 'O':
    return set_level(options, argument);
  case OPTION_TARGET:
    return set_target(options, argument);
  case OPTION_ONLY_PASS:
    return set_only_pass(options, argument);
  case OPTION_SKIP_PASS:
    options->settings.skipped_pass = argument;
    return stage_can_be_skipped(stage_named(argument)) ||
           complain("'%s' is no pass that can be skipped; -print-passes lists the passes",
                    argument);
  case OPTION_STEPS:
    return g_ascii_string_to_signed(argument, 10, 1, INT64_MAX, &options->most_steps, NULL) ||
           complain("-steps takes a positive number, not '%s'", argument);
  case OPTION_COLOUR:
    return g_ascii_string_to_signed(argument, 10, 1, MOST_COLOURS, &options->colour_count, NULL) ||
           complain("-colour takes a number from 1 to %d, not '%s'", MOST_COLOURS, argument);
  case OPTION_STANDARD:
    return set_standard(options, argument);
  case 'w':
  case OPTION_WARNINGS_ARE_ERRORS:
    return set_warnings(options, code == 'w' ? WARNINGS_HIDDEN : WARNINGS_ARE_ERRORS);
  case ':':
    return complain("the option '%s' needs a value", typed);
  case '?':
    return reject_option(typed);
  default:
    record(options, code, argument);
    return code < OPTION_ACTION || set_action(options, (Action)(code - OPTION_ACTION), code);
  }
}

static Product product_of(const Options *options) {
  if (options->action == ACTION_OBJECT)
    return PRODUCT_OBJECT;
  bool links = options->action == ACTION_EXECUTABLE || options->action == ACTION_RUN;
  return links && target_links(options->settings.target) ? PRODUCT_EXECUTABLE : PRODUCT_ASSEMBLY;
}

bool options_complete(Options *options) {
  Settings *settings = &options->settings;
  if (!options_suit_target(options))
    return false;
  if (options->action == ACTION_EXECUTABLE && !target_links(settings->target))
    options->action = ACTION_ASSEMBLY;
  Action action = options->action;
  if (!options->names_level)
    settings->level = settings->debug == IR_DEBUG_FULL           ? LEVEL_0
                      : action == ACTION_TRACE || options->input ? LEVEL_G
                                                                 : LEVEL_2;
  if (action == ACTION_EMIT_HTML && !options->names_target && !options->files->len)
    settings->target = target_find("mips");
  if (action == ACTION_EMIT_JAVA) {
    settings->target = &TARGET_JAVA;
    settings->level = LEVEL_0;
  }
  if (action == ACTION_RUN && !settings->cpu && target_has_cpu(settings->target, "native"))
    settings->cpu = "native";
  settings->has_runtime &= action < ACTION_PRINT_MIR;
  settings->product = product_of(options);
  settings->is_run = action == ACTION_RUN;
  settings->is_for_c = action == ACTION_OBJECT || options->exports->len;
  // Frames are those of the assembly that -S writes.
  settings->meets_c = settings->is_for_c || action == ACTION_ASSEMBLY ||
                      action == ACTION_EMIT_FRAMES || action == ACTION_EMIT_JSON ||
                      action >= ACTION_PRINT_MIR || options->files->len;
  settings->joins_assembly = options->files->len && !target_links(settings->target);
  settings->keeps_names = settings->product == PRODUCT_ASSEMBLY || options->saves_temps;
  settings->keeps_address_size =
      !options->names_target && (action == ACTION_INTERPRET_UPP || action == ACTION_PRINT_UPP ||
                                 action == ACTION_PRINT_OPTIMISED_UPP);
  // Assembly quotes the source, and says where variables live.
  bool is_read = action == ACTION_ASSEMBLY || action == ACTION_EMIT_FRAMES ||
                 action == ACTION_EMIT_JSON || action >= ACTION_EMIT_CFG || options->saves_temps;
  if (is_read && settings->debug == IR_DEBUG_NONE)
    settings->debug = IR_DEBUG_VARIABLES;
  return true;
}

static Form form_of(const char *source) {
  if (source && path_has_extension(source, ".ll"))
    return FORM_IR;
  return source && path_has_extension(source, ".upp") ? FORM_UPP : FORM_PP;
}

bool options_parse(Options *options, int count, char **arguments) {
  *options = (Options){
      .files = g_ptr_array_new(),
      .most_steps = DEFAULT_STEPS,
      .exports = g_ptr_array_new_null_terminated(1, NULL, true),
      .settings = {.target = TARGETS[0], .has_runtime = true, .has_checks = true, .folds = true}};
  struct option long_options[G_N_ELEMENTS(FLAGS) + 1] = {0};
  struct option *next = long_options;
  for (const Flag *flag = FLAGS; flag < FLAGS + G_N_ELEMENTS(FLAGS); flag++)
    if (flag->code >= OPTION_TARGET)
      *next++ = (struct option){flag->name, flag->argument != NULL, NULL, flag->code};

  g_autoptr(GPtrArray) paths = g_ptr_array_new(); // what they are depends on the action
  for (;;) {
    const char *typed = arguments[optind];
    int code = getopt_long_only(count, arguments, SHORT_OPTIONS, long_options, NULL);
    if (code == -1)
      break;
    if (code == OPTION_FILE)
      g_ptr_array_add(paths, optarg);
    else if (!apply(options, code, optarg, typed))
      return false;
  }
  for (; optind < count; optind++) // after "--"
    g_ptr_array_add(paths, arguments[optind]);
  for (guint i = 0; i < paths->len; i++)
    if (!add_file(options, paths->pdata[i]))
      return false;
  options->form = form_of(options->source);
  return options_agree(options);
}

void options_clear(Options *options) {
  g_ptr_array_unref(options->files);
  g_ptr_array_unref(options->exports);
}
