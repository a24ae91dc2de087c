// The steps from checked PP to machine code.
#include "irgen/target/compilation.h"

#include "irgen/optimise/optimise.h"
#include "irgen/target/runtime_join.h"
#include "irgen/target/simulator/simulator.h"
#include "irgen/upp/lower.h"

#include <llvm-c/Core.h>

Runtime settings_runtime(const Settings *settings) {
  const Target *target = settings->target;
  return settings->is_beside_libc ? target->runtime_beside_libc : target->runtime;
}

static IrOptions ir_options(const Settings *settings) {
  return (IrOptions){.level = settings->level,
                     .debug = settings->debug,
                     .is_thorough = settings->level >= settings->target->thorough_level,
                     // Beside libc, `main` is the runtime's, which sets up the stack first.
                     .main_symbol = settings->is_beside_libc ? "ppc_program" : "main",
                     .keeps_names = settings->keeps_names,
                     .is_simulated = settings->target->is_simulated,
                     .collects_always = settings->collects_always};
}

Compilation *compilation_new(const PpProgram *program, Settings settings) {
  Arena *arena = arena_new();
  GArray *rewrites = g_array_new(false, false, sizeof(Rewrite));
  Folder folder = {arena, settings.target->machine, settings.folds,
                   settings.keeps_rewrites ? rewrites : NULL};
  UppProgram *upp = upp_lower(program, &folder, settings.has_checks);
  if (upp->bulk == UPP_BULK_HUGE)
    settings.level = 0;
  return ARENA_NEW(arena, Compilation, arena, settings, upp, .rewrites = rewrites);
}

void compilation_free(Compilation *compilation) {
  if (compilation->context) {
    LLVMContextDispose(compilation->context);
    LLVMDisposeTargetMachine(compilation->machine);
  }
  g_array_unref(compilation->rewrites);
  arena_free(compilation->arena);
}

void compilation_optimise_upp(Compilation *compilation) {
  const Settings *settings = &compilation->settings;
  Arena *arena = compilation->arena;
  UppProgram *program = compilation->upp;
  if (settings->level >= 1)
    optimise_globals(arena, program);
  if (settings->level < 2)
    return;
  optimise_find_loop_depths(program);
  if (settings->target->speculates) {
    optimise_vector_loops(arena, program);
    optimise_branches(arena, program);
    optimise_carries(program);
  }
  optimise_loop_checks(arena, program);
  optimise_base_cases(arena, program);
}

void compilation_generate_ir(Compilation *compilation) {
  const Settings *settings = &compilation->settings;
  compilation->context = LLVMContextCreate();
  compilation->machine = target_create_machine(settings->target, settings->cpu, settings->level,
                                               settings->is_position_independent);
  compilation->module = ir_generate(compilation->context, compilation->machine, compilation->upp,
                                    ir_options(settings));
}

void compilation_optimise_ir(Compilation *compilation) {
  ir_optimise(compilation->module, compilation->machine, ir_options(&compilation->settings));
}

void compilation_join_runtime(Compilation *compilation) {
  const Settings *settings = &compilation->settings;
  if (!settings->target->is_simulated)
    runtime_join_for_linker(compilation->module, settings_runtime(settings).bitcode,
                            compilation->upp, !settings->keeps_names);
}

static GBytes *generate_code(const Compilation *compilation, LLVMModuleRef module,
                             LLVMCodeGenFileType type) {
  char *message;
  LLVMMemoryBufferRef code;
  if (LLVMTargetMachineEmitToMemoryBuffer(compilation->machine, module, type, &message, &code))
    g_error("%s", message);
  return g_bytes_new_with_free_func(LLVMGetBufferStart(code), LLVMGetBufferSize(code),
                                    (GDestroyNotify)LLVMDisposeMemoryBuffer, code);
}

GBytes *compilation_object(Compilation *compilation) {
  return generate_code(compilation, compilation->module, LLVMObjectFile);
}

static Assembly *generate_assembly(const Compilation *compilation, LLVMModuleRef module) {
  if (compilation->settings.target->is_simulated)
    simulator_prepare(module);
  g_autoptr(GBytes) text = generate_code(compilation, module, LLVMAssemblyFile);
  Assembly *assembly =
      assembly_parse(compilation->arena, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
  if (compilation->settings.target->is_simulated)
    simulator_adapt(assembly, module,
                    (SimulatorOptions){compilation->upp->source->name,
                                       compilation->settings.has_checks, true,
                                       compilation->settings.is_run});
  else if (!compilation->settings.is_position_independent)
    assembly_call_directly(assembly);
  return assembly;
}

Assembly *compilation_assembly(Compilation *compilation) {
  return generate_assembly(compilation, compilation->module);
}

Assembly *compilation_assembly_of_copy(const Compilation *compilation) {
  LLVMModuleRef copy = LLVMCloneModule(compilation->module);
  Assembly *assembly = generate_assembly(compilation, copy);
  LLVMDisposeModule(copy);
  return assembly;
}

Listing *compilation_print_assembly(const Compilation *compilation, const Assembly *assembly,
                                    bool keeps_debug_data) {
  if (compilation->settings.target->is_simulated)
    return simulator_print(assembly, compilation->upp->source);
  return assembly_print(assembly, compilation->upp->source, keeps_debug_data);
}

char *compilation_symbol(const Compilation *compilation, const UppRoutine *routine) {
  if (routine == compilation->upp->main)
    return g_strdup(ir_options(&compilation->settings).main_symbol);
  g_autofree char *symbol = ir_routine_symbol(routine->name);
  bool has_c_name =
      routine->origin->is_exported && !LLVMGetNamedFunction(compilation->module, symbol);
  return has_c_name ? g_strdup(routine->name) : g_steal_pointer(&symbol);
}
