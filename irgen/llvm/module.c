// Emits the module: its globals, and a function for each routine. Their names have a prefix with a
// dot, so they meet no name of C's, LLVM's, the runtime's or an assembler's.
#include "irgen/config.h"
#include "irgen/llvm/emitter.h"
#include "irgen/system/embed.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <string.h>

EMBED_FILE(runtime_declarations, PPC_SOURCE_DIR "/irgen/llvm/runtime.ll");

char *ir_routine_symbol(const char *name) {
  return g_strconcat("pp.", name, NULL);
}

LLVMModuleRef ir_parse_own_text(LLVMContextRef context, const char *text) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "ppc", true);
  LLVMModuleRef module;
  char *message;
  if (LLVMParseIRInContext(context, buffer, &module, &message))
    g_error("%s", message);
  return module;
}

static LLVMModuleRef start_module(LLVMContextRef context, LLVMTargetMachineRef machine,
                                  const char *name) {
  LLVMModuleRef module = ir_parse_own_text(context, runtime_declarations.start);
  LLVMSetSourceFileName(module, name, strlen(name));
  char *triple = LLVMGetTargetMachineTriple(machine);
  LLVMSetTarget(module, triple);
  LLVMDisposeMessage(triple);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetModuleDataLayout(module, layout);
  LLVMDisposeTargetData(layout);
  return module;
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
  g_autofree char *name = g_strconcat("var.", variable->name, NULL);
  LLVMValueRef global = LLVMAddGlobal(emitter->module, emit_type(emitter, variable->sort), name);
  LLVMSetInitializer(global, emit_constant(emitter, variable->sort, variable->initial_value));
  LLVMSetLinkage(global, LLVMInternalLinkage);
  if (variable->sort == UPP_ADDRESS && !emitter->options.is_simulated)
    LLVMSetSection(global, "ppc_roots"); // where the collector looks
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

static LLVMValueRef declare_routine(const Emitter *emitter, const UppRoutine *routine, int depth) {
  bool is_main = routine == emitter->program->main;
  bool has_c_name =
      !routine->body || (routine->origin->is_exported && depth == 0 && is_self_contained(routine));
  g_autofree char *symbol = ir_routine_symbol(routine->name);
  const char *name = is_main ? emitter->options.main_symbol : has_c_name ? routine->name : symbol;
  LLVMValueRef function = LLVMAddFunction(emitter->module, name, function_type(emitter, routine));
  if (!routine->body || routine->origin->is_exported)
    emit_c_signature(function, routine);
  if (!routine->body)
    return function;

  emit_function_attributes(emitter, function);
  if (depth > 0 || !(is_main || has_c_name || emitter->options.is_simulated))
    LLVMSetLinkage(function, LLVMInternalLinkage);
  // A simulator's main ends in an exit. Endless recursion should overflow, not become a loop.
  if ((is_main && emitter->options.is_simulated) || routine->origin->is_endless)
    LLVMAddTargetDependentFunctionAttr(function, "disable-tail-calls", "true");
  if (inlining_is_late(emitter->plan, routine, depth))
    LLVMAddTargetDependentFunctionAttr(function, INLINED_LATE, "");
  if (routine->bulk != UPP_BULK_ORDINARY) {
    emit_attribute(function, LLVMAttributeFunctionIndex, "optnone");
    emit_attribute(function, LLVMAttributeFunctionIndex, "noinline");
  }
  return function;
}

static void emit_routines(Emitter *emitter) {
  const UppRoutine *routines = emitter->program->routines;
  for (const UppRoutine *routine = routines; routine; routine = routine->next) {
    GPtrArray *copies = emitter->functions[routine->index] = g_ptr_array_new();
    for (int depth = 0; depth <= inlining_recursion_depth(emitter->plan, routine); depth++)
      g_ptr_array_add(copies, declare_routine(emitter, routine, depth));
  }
  for (const UppRoutine *routine = routines; routine; routine = routine->next) {
    for (guint depth = 0; routine->body && depth < emitter->functions[routine->index]->len; depth++)
      emit_routine(emitter, routine, (int)depth);
    if (routine->origin->is_exported && !is_self_contained(routine))
      emit_export_wrapper(emitter, routine);
  }
  for (const UppRoutine *routine = routines; routine; routine = routine->next)
    g_ptr_array_unref(emitter->functions[routine->index]);
}

LLVMModuleRef ir_generate(LLVMContextRef context, LLVMTargetMachineRef machine,
                          const UppProgram *program, IrOptions options) {
  g_autofree LLVMValueRef *globals = g_new(LLVMValueRef, (gsize)program->global_count);
  g_autofree GPtrArray **functions = g_new(GPtrArray *, (gsize)program->routine_count);
  g_autoptr(GHashTable) strings = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) alias_tags = g_hash_table_new(NULL, NULL);
  Emitter emitter = {.program = program,
                     .options = options,
                     .context = context,
                     .module = start_module(context, machine, program->source->name),
                     .builder = LLVMCreateBuilderInContext(context),
                     .flag = LLVMInt1TypeInContext(context),
                     .byte = LLVMInt8TypeInContext(context),
                     .word = LLVMInt32TypeInContext(context),
                     .wide = LLVMInt64TypeInContext(context),
                     .pointer = LLVMPointerTypeInContext(context, 0),
                     .offset =
                         LLVMIntTypeInContext(context, 8 * (unsigned)program->machine.address_size),
                     .globals = globals,
                     .strings = strings,
                     .alias_tags = alias_tags,
                     .plan = inlining_plan(program, options.level),
                     .functions = functions};
  LLVMContextSetDiscardValueNames(context, !options.keeps_names);

  debug_start(&emitter);
  for (const UppVariable *global = program->globals; global; global = global->next)
    emit_global(&emitter, global);
  emit_routines(&emitter);
  debug_finish(&emitter);
  drop_unused_declarations(emitter.module);
  LLVMVerifyModule(emitter.module, LLVMAbortProcessAction, NULL);

  inlining_free(emitter.plan);
  LLVMDisposeBuilder(emitter.builder);
  return emitter.module;
}
