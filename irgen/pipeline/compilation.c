// The life of a compilation, and questions about it.
#include "irgen/pipeline/stages.h"

#include "irgen/fold/fold.h"

#include <llvm-c/Core.h>

const char *const NO_EXPORTS[] = {NULL};

Compilation *compilation_new(Input input, Settings settings) {
  Arena *arena = arena_new();
  return ARENA_NEW(arena, Compilation, arena, input, settings, STAGES,
                   .diagnostics = diagnostics_new(input.source, input.warnings),
                   .rewrites = g_array_new(false, false, sizeof(Rewrite)));
}

Compilation *compilation_fork(const Compilation *original, Settings settings) {
  Compilation *fork = compilation_new(original->input, settings);
  fork->pp = original->pp;
  if (fork->pp)
    fork->next_stage = stage_last(FORM_PP) + 1;
  return fork;
}

void compilation_free(Compilation *compilation) {
  g_clear_pointer(&compilation->object, g_bytes_unref);
  g_clear_pointer(&compilation->context, LLVMContextDispose);
  g_clear_pointer(&compilation->machine, LLVMDisposeTargetMachine);
  g_clear_pointer(&compilation->frame_layouts, g_hash_table_unref);
  g_clear_pointer(&compilation->inlining, inlining_free);
  g_clear_pointer(&compilation->facts, facts_free);
  g_array_unref(compilation->rewrites);
  diagnostics_free(compilation->diagnostics);
  arena_free(compilation->arena);
}

const Facts *compilation_facts(Compilation *compilation) {
  if (!compilation->facts)
    compilation->facts = facts_find(compilation->arena, compilation->upp);
  return compilation->facts;
}

const char *compilation_first_external(const Compilation *compilation) {
  if (!compilation->upp)
    return ir_first_external(compilation->module);
  const UppRoutine *routine = compilation->upp->routines;
  while (routine && routine->body)
    routine = routine->next;
  return routine ? routine->name : NULL;
}

bool compilation_has_main(const Compilation *compilation) {
  if (compilation->upp)
    return compilation->upp->main;
  LLVMValueRef main = LLVMGetNamedFunction(
      compilation->module, ir_main_symbol(settings_are_beside_libc(&compilation->settings)));
  return main && !LLVMIsDeclaration(main);
}

const char *compilation_symbol(const Compilation *compilation, const UppRoutine *routine) {
  return ir_routine_symbol(compilation->arena, compilation->facts, routine,
                           settings_are_beside_libc(&compilation->settings));
}

Build compilation_build(const Compilation *compilation) {
  return (Build){compilation->arena, compilation->settings, compilation->module,
                 compilation->upp ? compilation->input.source : NULL};
}

Listing *compilation_print_assembly(const Compilation *compilation, const Assembly *assembly) {
  Build build = compilation_build(compilation);
  return build.settings.target->platform->print(&build, assembly);
}
