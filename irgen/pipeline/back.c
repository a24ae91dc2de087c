// The stages that need LLVM, other than its own passes.
#include "irgen/pipeline/stages.h"

#include "irgen/optimise/split.h"
#include "irgen/system/complain.h"
#include "irgen/target/annotate.h"
#include "irgen/target/frame.h"
#include "irgen/vectorise/vectorise.h"

#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <unistd.h>

// A textbook reads an argument from the stack where it needs it. LLVM would load all on entry.
static int first_pinned_formal(const Settings *settings) {
  int count = 0;
  while (settings->target->convention->argument_registers[count])
    count++;
  return settings->level == LEVEL_G ? count : INT_MAX;
}

// At -O0, only assembly is worth an optimising back end: it is far easier to read.
static IrOptions start_back_end(Compilation *compilation) {
  Settings *settings = &compilation->settings;
  settings->meets_c |= compilation_first_external(compilation) != NULL;
  compilation->is_hasty |= settings->level == LEVEL_0 && settings->product != PRODUCT_ASSEMBLY;
  compilation->machine = machine_create(settings, compilation->is_hasty);
  return (IrOptions){
      .platform = settings->target->platform->ir,
      .debug = settings->debug,
      .is_optimised = settings->level >= LEVEL_1,
      .is_beside_libc = settings_are_beside_libc(settings),
      .keeps_names = settings->keeps_names,
      .lists_calls = settings->level <= LEVEL_G && settings->product != PRODUCT_ASSEMBLY &&
                     settings->has_runtime && compilation_has_main(compilation),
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
  compilation->context = LLVMContextCreate();
  IrOptions options = start_back_end(compilation);
  split_large_routines(compilation->facts, compilation->inlining,
                       options.is_optimised ? OPTIMISED_BUDGET : PLAIN_BUDGET);
  compilation->module =
      ir_generate(compilation->arena, compilation->context, compilation->machine, facts, options);
  return true;
}

// With a user's IR, it may be the input that LLVM cannot handle.
static void refuse_ir(const char *reason) {
  complain("LLVM cannot compile this IR: %s", reason);
  _exit(1);
}

bool stage_read_ir(Compilation *compilation) {
  const Source *source = compilation->input.source;
  const Target *target = compilation->settings.target;
  g_autoptr(GString) problem = g_string_new("");
  LLVMInstallFatalErrorHandler(refuse_ir);
  compilation->context = LLVMContextCreate();
  compilation->module = ir_read(compilation->context, source, problem);
  if (!compilation->module) {
    fputs(problem->str, compilation->input.messages);
    return false;
  }
  const char *triple = LLVMGetTarget(compilation->module);
  const Target *own = *triple ? target_for_triple(triple) : target;
  if (!own)
    return complain("'%s' is for %s, which is none of ppc's targets", source->name, triple);
  if (own != target)
    return complain("'%s' is for another target; add -target %s", source->name, own->name);
  // IR cannot be split as a routine is, so a program with a huge function is not optimised.
  compilation->is_hasty = ir_largest_function(compilation->module) > 4 * PLAIN_BUDGET;
  if (compilation->is_hasty)
    compilation->settings.level = LEVEL_0;
  IrOptions options = start_back_end(compilation);
  ir_adopt(compilation->module, compilation->machine, options);
  return true;
}

bool stage_add_runtime(Compilation *compilation) {
  Build build = compilation_build(compilation);
  if (build.settings.level == LEVEL_0 && !compilation->is_hasty)
    machine_pin_variables(build.module);
  build.settings.target->platform->prepare(&build);
  return true;
}

static Assembly *assemble(const Compilation *compilation, Build build) {
  bool may_split = build.module == compilation->module && compilation->frame_layouts &&
                   !target_links(build.settings.target);
  Assembly *assembly = may_split ? stage_assemble_in_halves(compilation) : NULL;
  if (assembly)
    return assembly;
  g_autoptr(GBytes) text = machine_generate(compilation->machine, build.module, LLVMAssemblyFile);
  return assembly_parse(build.arena, g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                        build.settings.target->processor->register_name);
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
  g_auto(MachineFlags) flags = machine_flags_set(&compilation->settings);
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
  g_auto(LlvmFlagScope) flags = llvm_flags_set(compilation->upp ? FRAME_LAYOUT_FLAGS : NULL);
  if (compilation->upp)
    compilation->frame_layouts = frame_collect_layouts(compilation->context);
  compilation->assembly = generate_assembly(compilation, compilation_build(compilation));
  return compilation->assembly;
}
