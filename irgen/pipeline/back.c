// The stages that need LLVM, other than its own passes.
#include "irgen/pipeline/stages.h"

#include "frontend/support/messages.h"
#include "irgen/llvm/vectorise/vectorise.h"
#include "irgen/optimise/split.h"
#include "irgen/target/assembly/annotate.h"
#include "irgen/target/assembly/frame.h"
#include "irgen/target/textbook.h"
#include "irgen/upp/walk.h"

#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>

// With a user's IR, it may be the input that LLVM cannot handle.
static void stop_for_llvm(const char *reason) {
  g_autofree char *message = g_strconcat("LLVM cannot compile this IR: ", reason, NULL);
  on_fatal_error(g_strchomp(message));
}

// Left to itself, LLVM would print these, and exit after an error.
static void hear_llvm(LLVMDiagnosticInfoRef diagnostic, void *context) {
  const Compilation *compilation = context;
  char *text = LLVMGetDiagInfoDescription(diagnostic);
  if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
    stop_for_llvm(text);
  else if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSWarning)
    caution("%s", g_strchomp(text));
  else if (compilation->frame_layouts)
    frame_note_remark(compilation->frame_layouts, text);
  LLVMDisposeMessage(text);
}

static void start_llvm(Compilation *compilation) {
  LLVMInstallFatalErrorHandler(stop_for_llvm);
  compilation->context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(compilation->context, hear_llvm, compilation);
}

// A textbook reads an argument from the stack where it needs it. LLVM would load all on entry.
static int first_pinned_formal(const Settings *settings) {
  int count = 0;
  while (settings->target->convention->argument_registers[count])
    count++;
  return settings->level == LEVEL_G ? count : INT_MAX;
}

// At -O0, only assembly is worth an optimising back end: it is far easier to read.
// Nobody reads the code of a longer program, so -O0 need only be quick.
enum { LONGEST_READ = 20000 }; // in nodes

static IrOptions start_back_end(Compilation *compilation) {
  Settings *settings = &compilation->settings;
  compilation->has_plain_back_end |= settings->level == LEVEL_0 && target_links(settings->target) &&
                                     compilation->upp &&
                                     upp_program_node_count(compilation->upp) > LONGEST_READ;
  settings->meets_c |= compilation_first_external(compilation) != NULL;
  compilation->machine = machine_create(settings, compilation->has_plain_back_end);
  return (IrOptions){
      .platform = settings->target->platform->ir,
      .debug = settings->debug,
      .is_optimised = settings->level >= LEVEL_1,
      .has_whole_pipeline = settings->level == LEVEL_3,
      .is_beside_libc = settings_are_beside_libc(settings),
      .keeps_names = settings->keeps_names,
      .lists_calls = settings->level <= LEVEL_G && settings->product != PRODUCT_ASSEMBLY &&
                     settings->has_runtime && compilation_has_main(compilation),
      .trusts_divisors = !settings->has_checks && settings->level <= LEVEL_G,
      .collects_always = settings->collects_always,
      .first_pinned_formal = first_pinned_formal(settings),
      .inlining = compilation->inlining,
      .speculator = settings->target->processor->speculates && settings->level >= LEVEL_2
                        ? &VECTORISER
                        : NULL};
}

bool stage_generate_ir(Compilation *compilation) {
  const Target *target = compilation->settings.target;
  if (compilation->upp->machine.address_size != target->machine.address_size)
    return complain("'%s' is in the course's dialect of UPP, whose addresses take 4 bytes; use "
                    "-iupp, -target x86 or a MIPS target, not %s",
                    compilation->input.source->name, target->name);
  const Facts *facts = compilation_facts(compilation);
  start_llvm(compilation);
  IrOptions options = start_back_end(compilation);
  split_large_routines(compilation->facts, compilation->inlining,
                       options.is_optimised ? OPTIMISED_BUDGET : PLAIN_BUDGET);
  compilation->module =
      ir_generate(compilation->arena, compilation->context, compilation->machine, facts, options);
  return true;
}

bool stage_read_ir(Compilation *compilation) {
  const Source *source = compilation->input.source;
  const Target *target = compilation->settings.target;
  start_llvm(compilation);
  compilation->module = ir_read(compilation->context, source, compilation->diagnostics);
  if (!diagnostics_publish(compilation->diagnostics))
    return false;
  const char *triple = LLVMGetTarget(compilation->module);
  const Target *own = *triple ? target_for_triple(triple) : target;
  if (!own)
    return complain("'%s' is for %s, which is none of ppc's targets", source->name, triple);
  if (own != target)
    return complain("'%s' is for another target; add -target %s", source->name, own->name);
  // IR cannot be split as a routine is, so a program with a huge function is not optimised.
  compilation->has_plain_back_end = ir_largest_function(compilation->module) > 4 * PLAIN_BUDGET;
  if (compilation->has_plain_back_end)
    compilation->settings.level = LEVEL_0;
  IrOptions options = start_back_end(compilation);
  ir_adopt(compilation->module, compilation->machine, options);
  return true;
}

bool stage_add_runtime(Compilation *compilation) {
  Build build = compilation_build(compilation);
  if (build.settings.level == LEVEL_0 && !compilation->has_plain_back_end)
    textbook_pin_variables(build.module);
  if (build.settings.level <= LEVEL_G)
    textbook_keep_operators(build.module, !build.settings.target->processor->speculates);
  build.settings.target->platform->prepare(&build);
  return true;
}

static Assembly *assemble(const Compilation *compilation, Build build) {
  bool may_split = build.module == compilation->module && compilation->frame_layouts &&
                   !target_links(build.settings.target);
  Assembly *assembly = may_split ? stage_assemble_in_parallel(compilation) : NULL;
  if (assembly)
    return assembly;
  g_autoptr(GBytes) text = machine_generate(compilation->machine, build.module, LLVMAssemblyFile);
  return assembly_parse(build.arena, g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                        &build.settings.target->processor->syntax);
}

static Assembly *generate_assembly(const Compilation *compilation, Build build) {
  Assembly *assembly = assemble(compilation, build);
  if (!build.settings.target->platform->adapt(&build, assembly))
    return NULL;
  if (assembly->is_outdated)
    return generate_assembly(compilation, build);
  if (compilation->upp)
    annotate_assembly(&build, assembly, compilation->facts, compilation->frame_layouts);
  return assembly;
}

Assembly *compilation_assembly_of_copy(const Compilation *compilation) {
  Build build = compilation_build(compilation);
  build.module = LLVMCloneModule(build.module);
  Assembly *assembly = generate_assembly(compilation, build);
  LLVMDisposeModule(build.module);
  return assembly;
}

bool stage_generate_code(Compilation *compilation) {
  if (compilation->settings.product != PRODUCT_ASSEMBLY) {
    compilation->object =
        machine_generate(compilation->machine, compilation->module, LLVMObjectFile);
    return true;
  }
  if (compilation->upp)
    compilation->frame_layouts = frame_ask_for_layouts();
  compilation->assembly = generate_assembly(compilation, compilation_build(compilation));
  return compilation->assembly;
}
