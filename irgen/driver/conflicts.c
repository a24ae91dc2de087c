// Refuses options that contradict each other or the program.
#include "irgen/driver/options.h"

#include "frontend/support/files.h"
#include "frontend/support/messages.h"
#include "irgen/tools/machine/assembler/image.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool links(Action action) {
  return action == ACTION_EXECUTABLE || action == ACTION_RUN;
}

// These take hand-written assembly to ppc's machine.
static bool suits_machine(Action action) {
  return action == ACTION_CHECK || action == ACTION_TRACE || action == ACTION_EMIT_HTML;
}

static bool are_all_assembly(const GPtrArray *files) {
  bool are = files->len > 0;
  for (guint i = 0; i < files->len; i++)
    are &= path_is_assembly(files->pdata[i]);
  return are;
}

static bool runs_program(Action action) {
  return action == ACTION_RUN || action == ACTION_INTERPRET_PP || action == ACTION_INTERPRET_UPP;
}

bool options_suit_target(const Options *options) {
  const Settings *settings = &options->settings;
  const Target *target = settings->target;
  if (settings->cpu && !target_has_cpu(target, settings->cpu))
    return complain("-target %s has no CPU '%s'", target->name, settings->cpu);
  const char *needs_linker = options->action == ACTION_OBJECT   ? "-c"
                             : settings->debug == IR_DEBUG_FULL ? "-g"
                                                                : NULL;
  for (guint i = 0; i < options->files->len; i++)
    needs_linker = path_is_assembly(options->files->pdata[i]) ? needs_linker : "a .c or .o file";
  if (!target_links(target) && needs_linker)
    return complain("%s cannot be used with -target %s, which is for %s; use -target %s-linux",
                    needs_linker, target->name, target->platform->name, target->name);
  return true;
}

// The latest form that the action can start from.
static Form latest_form(Action action) {
  if (action == ACTION_INTERPRET_PP || action == ACTION_PRINT_PP || action == ACTION_EMIT_AST ||
      action == ACTION_EMIT_CALL_GRAPH || action == ACTION_GRADE || action == ACTION_EMIT_HTML)
    return FORM_PP;
  return action <= ACTION_CHECK || action == ACTION_EMIT_LLVM || action >= ACTION_PRINT_PASSES
             ? FORM_IR
             : FORM_UPP;
}

static bool suit_source(const Options *options) {
  if (options->action == ACTION_FORMAT && options->form != FORM_PP)
    return complain("-format lays out only Pseudo-Pascal, which '%s' is not", options->source);
  const char *flag = options->form > latest_form(options->action) ? options->action_flag : NULL;
  if (options->form == FORM_IR && (options->reports_rewrites || options->exports->len))
    flag = options->reports_rewrites ? "Rfold" : "export";
  if (options->form == FORM_IR && options->rules)
    flag = "fold-rules";
  return !flag || complain("-%s needs an earlier stage than '%s', which is %s", flag,
                           options->source, options->form == FORM_UPP ? "UPP" : "LLVM IR");
}

static bool suit_view(const Options *options) {
  Action action = options->action;
  bool can_stop = action == ACTION_PRINT_UPP || action == ACTION_PRINT_OPTIMISED_UPP ||
                  action == ACTION_EMIT_LLVM || action > ACTION_EMIT_JSON;
  if (options->input && action != ACTION_TRACE && action != ACTION_EMIT_HTML)
    return complain("-input needs -trace or -emit-html%s",
                    action == ACTION_GRADE ? "; did you mean -inputs?" : "");
  if (action == ACTION_TRACE && options->exports->len && !options->files->len)
    return complain("-trace runs the main block, so -export cannot be used with it");
  if (options->colour_count && action != ACTION_EMIT_INTERFERENCE)
    return complain("-colour needs -emit-interference");
  if (options->has_tracer && action != ACTION_EMIT_JAVA)
    return complain("-ftracer needs -emit-java");
  if (options->most_steps != DEFAULT_STEPS && action != ACTION_RUN)
    return complain("-steps needs -run");
  if (options->stop && !can_stop)
    return complain("-stop-after needs -dupp, -emit-llvm, -emit-cfg, -dmir or -emit-interference");
  bool is_whole = action < ACTION_PRINT_PP || action == ACTION_FORMAT ||
                  action == ACTION_EMIT_JAVA || action == ACTION_EMIT_HTML ||
                  action == ACTION_TRACE || action == ACTION_PRINT_PASSES ||
                  action == ACTION_EMIT_JSON;
  return !options->routine || !is_whole ||
         complain(
             "-routine needs a view that shows routines one by one, such as -dupp or -emit-cfg");
}

static bool suit_rules(const Options *options) {
  if (options->source)
    return complain("-%s takes no source, but got '%s'", options->action_flag, options->source);
  return !options->output || options->action == ACTION_PRINT_RULES ||
         complain("-prove-rules writes no file, so -o cannot be used with it");
}

static bool suit_action(const Options *options) {
  Action action = options->action;
  const char *flag = options->action_flag;
  // A simulator's one file may hold the user's assembly, and so a main that calls what is exported.
  bool joins = !target_links(options->settings.target) && action <= ACTION_RUN;
  if (options->output && (runs_program(action) || action == ACTION_CHECK))
    return complain("-%s writes no file, so -o cannot be used with it", flag);
  if (options->output && path_has_extension(options->output, ".p") &&
      ((action != ACTION_PRINT_PP && action != ACTION_FORMAT) || options->routine))
    return complain("'%s' is the name of a source; only -dpp and -format write one",
                    options->output);
  bool uses_machine = suits_machine(action) && are_all_assembly(options->files);
  if (options->files->len && !links(action) && !joins && !uses_machine)
    return complain("-%s does not link, so '%s' cannot be used with it", flag,
                    (char *)options->files->pdata[0]);
  bool can_export = uses_machine || (joins && (action != ACTION_RUN || options->files->len));
  if (options->exports->len && !can_export &&
      (links(action) || runs_program(action) || action == ACTION_EMIT_JAVA ||
       action == ACTION_EMIT_HTML))
    return complain("-export needs -c or -S");
  if (!options->settings.has_runtime && action != ACTION_ASSEMBLY &&
      (action != ACTION_EXECUTABLE || target_links(options->settings.target)))
    return complain("-fno-runtime needs -S");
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

bool options_agree(const Options *options) {
  Action action = options->action;
  if (action == ACTION_HELP || action == ACTION_VERSION)
    return true;
  if (options->rules && !options->settings.folds)
    return complain("-fno-fold and -fold-rules cannot be used together");
  if (action == ACTION_PRINT_RULES || action == ACTION_PROVE_RULES)
    return suit_rules(options);
  if (!options->source && are_all_assembly(options->files) && action != ACTION_GRADE)
    return suits_machine(action) || action == ACTION_RUN
               ? suit_view(options) && suit_action(options)
               : complain("'%s' is assembly, which ppc takes with -run, -trace, -emit-html or "
                          "-fsyntax-only, or beside a source",
                          (char *)options->files->pdata[0]);
  if (!options->source)
    return complain("no Pseudo-Pascal source was given; 'ppc --help' shows the usage");
  if (!suit_source(options) || !suit_view(options))
    return false;
  if (action == ACTION_GRADE)
    return options->files->len ||
           complain("-check needs a reference and then answers, as in 'ppc -check ref.p answer.s'");
  if (options->inputs || options->worksheet)
    return complain("-%s needs -check", options->inputs ? "inputs" : "worksheet");
  return suit_action(options);
}

// Says who cannot call C, or returns NULL.
static const char *cannot_call_c(const Options *options) {
  if (options->action == ACTION_INTERPRET_PP || options->action == ACTION_INTERPRET_UPP)
    return "an interpreter";
  if ((options->action == ACTION_TRACE || options->input) && !options->files->len)
    return "with no .s file to supply it, a recorded run";
  if (options->action == ACTION_EMIT_JAVA)
    return "the Java machine";
  bool needs_code = options->action == ACTION_ASSEMBLY || options->action == ACTION_RUN;
  const Target *target = options->settings.target;
  return needs_code && !target_links(target) && options->settings.has_runtime &&
                 !options->files->len && !options->exports->len
             ? "with no .s file to supply it, a simulator"
             : NULL;
}

bool options_suit_program(const Options *options, const Compilation *compilation) {
  const char *external = compilation_first_external(compilation);
  if (external && cannot_call_c(options))
    return complain("%s cannot call the external routine '%s'", cannot_call_c(options), external);
  bool needs_main = links(options->action) ||
                    (options->action == ACTION_ASSEMBLY && !target_links(options->settings.target));
  if (needs_main && !options->exports->len && !compilation_has_main(compilation))
    return complain("'%s' defines no function @main", options->source);
  return true;
}
