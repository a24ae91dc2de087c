// Emits the module: its globals, and a function for each routine.
#include "frontend/support/embed.h"
#include "irgen/config.h"
#include "irgen/llvm/emit/emitter.h"

#include <llvm-c/IRReader.h>
#include <string.h>

EMBED_FILE(runtime_declarations, PPC_SOURCE_DIR "/irgen/llvm/emit/runtime.ll");

LLVMModuleRef ir_parse_own_text(LLVMContextRef context, const char *text) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "ppc", true);
  LLVMModuleRef module;
  char *message;
  if (LLVMParseIRInContext(context, buffer, &module, &message))
    g_error("%s", message);
  return module;
}

LLVMModuleRef ir_parse_runtime(LLVMContextRef context) {
  return ir_parse_own_text(context, runtime_declarations.start);
}

void ir_set_machine(LLVMModuleRef module, LLVMTargetMachineRef machine) {
  char *triple = LLVMGetTargetMachineTriple(machine);
  LLVMSetTarget(module, triple);
  LLVMDisposeMessage(triple);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetModuleDataLayout(module, layout);
  LLVMDisposeTargetData(layout);
}

static void drop_unused_declarations(LLVMModuleRef module) {
  for (LLVMValueRef function = LLVMGetFirstFunction(module), next; function; function = next) {
    next = LLVMGetNextFunction(function);
    if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
      LLVMDeleteFunction(function);
  }
  LLVMValueRef nil = LLVMGetNamedGlobal(module, "ppc_nil_header");
  if (!LLVMGetFirstUse(nil))
    LLVMDeleteGlobal(nil);
}

static void emit_global(Emitter *emitter, const UppVariable *variable) {
  const char *name = ir_global_symbol(emitter->arena, variable);
  LLVMValueRef global = LLVMAddGlobal(emitter->module, emit_type(emitter, variable->sort), name);
  LLVMSetInitializer(global, emit_constant(emitter, variable->sort, variable->initial_value));
  LLVMSetLinkage(global, LLVMInternalLinkage);
  if (variable->sort == UPP_ADDRESS && emitter->options.platform.has_collector) {
    LLVMSetSection(global, "ppc_roots"); // where the collector looks
    LLVMSetExternallyInitialized(global, emitter->options.has_whole_pipeline); // so it stays there
  }
  debug_describe_global(emitter, variable, global);
  emitter->globals[variable->slot] = global;
}

static LLVMTypeRef function_type(const Emitter *emitter, const UppRoutine *routine) {
  g_autofree LLVMTypeRef *formals = g_new(LLVMTypeRef, (gsize)routine->formal_count);
  const UppVariable *formal = routine->variables;
  for (int i = 0; i < routine->formal_count; i++, formal = formal->next)
    formals[i] = emit_type(emitter, formal->sort);
  LLVMTypeRef result = routine->result ? emit_type(emitter, routine->result->sort)
                                       : LLVMVoidTypeInContext(emitter->context);
  return LLVMFunctionType(result, formals, (unsigned)routine->formal_count, false);
}

static LLVMValueRef declare_routine(const Emitter *emitter, const UppRoutine *routine, int copy) {
  IrOptions options = emitter->options;
  const char *symbol =
      ir_routine_symbol(emitter->arena, emitter->facts, routine, options.is_beside_libc);
  LLVMValueRef function = LLVMAddFunction(
      emitter->module, copy ? arena_printf(emitter->arena, "%s.%d", symbol, copy) : symbol,
      function_type(emitter, routine));
  if (!routine->body || routine->is_exported)
    emit_c_signature(function, routine);
  if (!routine->body)
    return function;

  emit_routine_attributes(emitter, function, routine);
  bool is_main = routine == emitter->program->main;
  if (copy > 0 || !(is_main || symbol == routine->name || options.platform.keeps_routines))
    LLVMSetLinkage(function, LLVMInternalLinkage);
  return function;
}

static void emit_routines(Emitter *emitter) {
  const UppRoutine *routines = emitter->program->routines;
  for (const UppRoutine *routine = routines; routine; routine = routine->next) {
    GPtrArray *copies = emitter->functions[routine->index] = g_ptr_array_new();
    for (int copy = 0; copy <= inlining_last_copy(emitter->options.inlining, routine); copy++)
      g_ptr_array_add(copies, declare_routine(emitter, routine, copy));
  }
  for (const UppRoutine *routine = routines; routine; routine = routine->next) {
    for (guint copy = 0; routine->body && copy < emitter->functions[routine->index]->len; copy++)
      emit_routine(emitter, routine, (int)copy);
    if (routine->is_exported && needs_wrapper(emitter->facts, routine))
      emit_export_wrapper(emitter, routine);
  }
  for (const UppRoutine *routine = routines; routine; routine = routine->next)
    g_ptr_array_unref(emitter->functions[routine->index]);
}

LLVMModuleRef ir_generate(Arena *arena, LLVMContextRef context, LLVMTargetMachineRef machine,
                          const Facts *facts, IrOptions options) {
  const UppProgram *program = facts->program;
  g_autoptr(GHashTable) strings = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) alias_tags = g_hash_table_new(NULL, NULL);
  Emitter emitter = {.arena = arena,
                     .program = program,
                     .facts = facts,
                     .options = options,
                     .context = context,
                     .module = ir_parse_runtime(context),
                     .builder = LLVMCreateBuilderInContext(context),
                     .flag = LLVMInt1TypeInContext(context),
                     .byte = LLVMInt8TypeInContext(context),
                     .word = LLVMInt32TypeInContext(context),
                     .wide = LLVMInt64TypeInContext(context),
                     .pointer = LLVMPointerTypeInContext(context, 0),
                     .offset =
                         LLVMIntTypeInContext(context, 8 * (unsigned)program->machine.address_size),
                     .globals = ARENA_ARRAY(arena, LLVMValueRef, (size_t)program->global_count),
                     .strings = strings,
                     .alias_tags = alias_tags,
                     .functions = ARENA_ARRAY(arena, GPtrArray *, (size_t)program->routine_count)};
  LLVMSetSourceFileName(emitter.module, program->source->name, strlen(program->source->name));
  ir_set_machine(emitter.module, machine);
  LLVMContextSetDiscardValueNames(context, !options.keeps_names);

  debug_start(&emitter);
  for (const UppVariable *global = program->globals; global; global = global->next)
    emit_global(&emitter, global);
  emit_routines(&emitter);
  debug_finish(&emitter);
  drop_unused_declarations(emitter.module);
  if (options.is_optimised && options.platform.has_collector &&
      LLVMGetNamedFunction(emitter.module, "ppc_alloc"))
    LLVMGetOrInsertNamedMetadata(emitter.module, HAS_ROOTS, strlen(HAS_ROOTS));
  LLVMDisposeBuilder(emitter.builder);
  return emitter.module;
}
