// Rewrites a module's calls of the runtime, just before code generation. Printing becomes system
// calls in line. A failure becomes a jump, since it never returns, so a routine that calls only to
// fail needs no frame. And with one source to serve, the runtime need not be told its name.
#include "irgen/target/mips/simulator/adapter.h"

#include "irgen/llvm/passes/flow.h"
#include "runtime/runtime.h"

#include <llvm-c/Core.h>
#include <string.h>

// QtSpim cuts a longer string.
enum { LONGEST_STRING = 8000 };
enum { FEW_READS = 4 };

typedef struct {
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMTypeRef word, nothing;
  bool stands_alone; // it is a library, and ppc writes no `main` that would start the runtime
} Preparer;

static LLVMTypeRef signature(LLVMTypeRef result, LLVMValueRef *arguments, unsigned count) {
  LLVMTypeRef formals[4];
  for (unsigned i = 0; i < count; i++)
    formals[i] = LLVMTypeOf(arguments[i]);
  return LLVMFunctionType(result, formals, count, false);
}

// The arguments go in $a0 and the registers after it.
static void emit_assembly(const Preparer *preparer, const char *text, LLVMValueRef *arguments,
                          unsigned count) {
  g_autofree char *constraints =
      g_strdup_printf("%.*s~{$2}", (int)(count * strlen("{$4},")), "{$4},{$5},{$6},{$7},");
  LLVMTypeRef type = signature(preparer->nothing, arguments, count);
  LLVMValueRef code = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                       true, false, LLVMInlineAsmDialectATT, false);
  LLVMBuildCall2(preparer->builder, type, code, arguments, count, "");
}

static void emit_system_call(const Preparer *preparer, int service, LLVMValueRef argument) {
  g_autofree char *text = g_strdup_printf("li $$2, %d\n\tsyscall", service);
  emit_assembly(preparer, text, &argument, argument != NULL);
}

static LLVMValueRef emit_call(const Preparer *preparer, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count) {
  LLVMTypeRef type = signature(result, arguments, count);
  LLVMValueRef callee = LLVMGetNamedFunction(preparer->module, name);
  callee = callee ? callee : LLVMAddFunction(preparer->module, name, type);
  return LLVMBuildCall2(preparer->builder, type, callee, arguments, count, "");
}

static void write_char(const Preparer *preparer, LLVMValueRef code) {
  if (LLVMIsAConstantInt(code) && LLVMConstIntGetZExtValue(code) < 0x80)
    emit_system_call(preparer, 11, code);
  else
    emit_call(preparer, "ppc_write_char", preparer->nothing, &code, 1);
}

static void write_string(const Preparer *preparer, const char *text, LLVMValueRef address) {
  if (text && strlen(text) == 1)
    write_char(preparer, LLVMConstInt(preparer->word, (unsigned char)*text, false));
  else if (text && g_str_is_ascii(text))
    emit_system_call(preparer, 4, address);
  else
    emit_call(preparer, "ppc_write_text", preparer->nothing, &address, 1);
}

// The optimiser may have made the address a choice between strings, each with its own zero.
static void write_text(const Preparer *preparer, LLVMValueRef address) {
  LLVMValueRef contents = LLVMIsAGlobalVariable(address) ? LLVMGetInitializer(address) : NULL;
  size_t size = 0;
  const char *text =
      contents && LLVMIsAConstantDataArray(contents) ? LLVMGetAsString(contents, &size) : NULL;
  if (size <= LONGEST_STRING) {
    write_string(preparer, text, address);
    return;
  }
  for (const char *end = text + size - 1, *cut; text < end; text = cut) {
    cut = end - text > LONGEST_STRING ? g_utf8_prev_char(text + LONGEST_STRING) : end;
    g_autofree char *piece = g_strndup(text, (gsize)(cut - text));
    write_string(preparer, piece, LLVMBuildGlobalString(preparer->builder, piece, "text"));
  }
}

// Takes out the source's name, which comes just before the line.
static void rewrite_failing_call(const Preparer *preparer, const char *name, LLVMValueRef call) {
  LLVMValueRef arguments[4];
  unsigned count = LLVMGetNumArgOperands(call) - 1;
  for (unsigned i = 0; i < count; i++)
    arguments[i] = LLVMGetOperand(call, i + (i == count - 1));
  if (g_str_has_prefix(name, "ppc_fail")) {
    g_autofree char *jump = g_strconcat("j ", name, NULL);
    emit_assembly(preparer, jump, arguments, count);
    if (!LLVMGetNamedFunction(preparer->module, name)) // to say how many registers it reads
      LLVMAddFunction(preparer->module, name, signature(preparer->nothing, arguments, count));
  } else {
    LLVMReplaceAllUsesWith(call, emit_call(preparer, name, LLVMTypeOf(call), arguments, count));
  }
}

static bool allocates_bytes(LLVMValueRef call) {
  LLVMValueRef element = LLVMIsAConstantInt(LLVMGetOperand(call, 1));
  return element && LLVMConstIntGetZExtValue(element) == PPC_BYTES;
}

// The simulators collect nothing, and hold back no output.
static const char *const NEEDLESS[] = {"ppc_set_collecting", "ppc_enter", "ppc_leave",
                                       "ppc_retain",         "ppc_yield", NULL};

static void rewrite_call(const Preparer *preparer, const char *name, LLVMValueRef call) {
  LLVMValueRef first = LLVMGetOperand(call, 0);
  if (g_str_has_suffix(name, "_integer") && g_str_has_prefix(name, "ppc_write")) {
    emit_system_call(preparer, 1, first);
    if (g_str_has_prefix(name, "ppc_writeln"))
      write_char(preparer, LLVMConstInt(preparer->word, '\n', false));
  } else if (strcmp(name, "ppc_write_char") == 0) {
    write_char(preparer, first);
  } else if (strcmp(name, "ppc_write_text") == 0) {
    write_text(preparer, first);
  } else if (strcmp(name, "ppc_alloc") == 0 && allocates_bytes(call)) {
    rewrite_failing_call(preparer, "ppc_alloc_bytes", call);
  } else if (strcmp(name, "ppc_accept") == 0) {
    LLVMReplaceAllUsesWith(call, first);
  } else if (strcmp(name, "ppc_enter") == 0 && preparer->stands_alone) {
    emit_call(preparer, "ppc_identify", preparer->nothing, NULL, 0);
  } else if (!g_strv_contains(NEEDLESS, name)) {
    rewrite_failing_call(preparer, name, call);
  }
}

static void rewrite_calls(const Preparer *preparer, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(preparer->module, name);
  if (!function)
    return;
  LLVMSetValueName2(function, "", 0);
  for (LLVMUseRef use; (use = LLVMGetFirstUse(function));) {
    LLVMValueRef call = LLVMGetUser(use);
    LLVMPositionBuilderBefore(preparer->builder, call);
    rewrite_call(preparer, name, call);
    LLVMInstructionEraseFromParent(call);
  }
  LLVMDeleteFunction(function);
}

static bool may_read_often(const Build *build, LLVMValueRef reader) {
  LLVMValueRef main = LLVMGetNamedFunction(build->module, "main");
  g_auto(IrFlow) flow = main ? ir_flow(build->arena, main) : (IrFlow){0};
  int count = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(reader); use; use = LLVMGetNextUse(use)) {
    LLVMBasicBlockRef block = LLVMGetInstructionParent(LLVMGetUser(use));
    if (LLVMGetBasicBlockParent(block) != main || ir_loop_of(&flow, LLVMGetUser(use)) ||
        ++count > FEW_READS)
      return true;
  }
  return false;
}

// The quicker way to read makes the file longer.
static void choose_reader(const Build *build) {
  LLVMValueRef reader = LLVMGetNamedFunction(build->module, "ppc_read_integer");
  if (reader && build->settings.level >= LEVEL_2 && build->settings.has_runtime &&
      may_read_often(build, reader))
    LLVMSetValueName2(reader, "ppc_read_digits", strlen("ppc_read_digits"));
}

// MARS starts at main with nowhere to return to.
static void exit_from_main(const Preparer *preparer, LLVMValueRef main) {
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(main); block;
       block = LLVMGetNextBasicBlock(block)) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    if (!LLVMIsAReturnInst(last))
      continue;
    LLVMPositionBuilderBefore(preparer->builder, last);
    emit_system_call(preparer, 10, NULL);
    LLVMBuildUnreachable(preparer->builder);
    LLVMInstructionEraseFromParent(last);
  }
}

// In `if ... then f := a else ...`, LLVM would give the result the register of `a`, and the
// assignment would have no instruction. A move that it cannot see through prevents that.
static void move_returned_arguments(const Preparer *preparer, LLVMValueRef function) {
  static char MOVE[] = "move $0, $1", OPERANDS[] = "=r,r";
  LLVMValueRef last = ir_first_instruction(function);
  while (last && !LLVMIsAReturnInst(last))
    last = ir_next_instruction(last);
  LLVMValueRef phi =
      last && LLVMGetNumOperands(last) ? LLVMIsAPHINode(LLVMGetOperand(last, 0)) : NULL;
  if (!phi || LLVMGetInstructionParent(phi) != LLVMGetInstructionParent(last))
    return;
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    LLVMValueRef value = LLVMGetIncomingValue(phi, i);
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i));
    if (!LLVMIsAArgument(value) || LLVMTypeOf(value) != preparer->word ||
        LLVMGetNumSuccessors(jump) > 1)
      continue;
    LLVMPositionBuilderBefore(preparer->builder, jump);
    LLVMTypeRef type = signature(preparer->word, &value, 1);
    LLVMValueRef move = LLVMGetInlineAsm(type, MOVE, strlen(MOVE), OPERANDS, strlen(OPERANDS),
                                         false, false, LLVMInlineAsmDialectATT, false);
    LLVMSetOperand(phi, i, LLVMBuildCall2(preparer->builder, type, move, &value, 1, ""));
  }
}

// By the convention, a caller leaves 16 bytes in which its callee may save four arguments. Neither
// ppc's routines nor the runtime's do. LLVM's "fast" convention passes up to four in the same
// registers, and leaves no such room.
static void spare_argument_room(LLVMValueRef function) {
  FOR_EACH_INSTRUCTION (call, function) {
    LLVMValueRef callee = LLVMIsACallInst(call) ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
    if (callee && LLVMGetNumArgOperands(call) <= 4 &&
        (!LLVMIsDeclaration(callee) || g_str_has_prefix(ir_name(callee), "ppc_")))
      LLVMSetInstructionCallConv(call, LLVMFastCallConv);
  }
}

static bool is_direct_access(LLVMValueRef user, LLVMValueRef global) {
  return LLVMIsALoadInst(user) || (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != global);
}

// LLVM cannot select an address relative to $gp unless it goes straight into a load or a store. So
// a datum whose address is taken gets a section, which keeps it from $gp; and the loads of any
// other become volatile, which keeps two of them from being merged into a choice of addresses.
static void choose_addressing(LLVMValueRef global, bool may_merge_loads) {
  for (LLVMUseRef use = LLVMGetFirstUse(global); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!is_direct_access(user, global))
      LLVMSetSection(global, LLVMIsGlobalConstant(global) ? ".rodata" : ".data");
    else if (LLVMIsALoadInst(user) && may_merge_loads)
      LLVMSetVolatile(user, true);
  }
}

// The adapter reads each frame's size from the unwinding directives. And LLVM makes a tail call a
// jump only if no other library could supply the callee.
static void prepare_definition(LLVMValueRef function) {
  unsigned kind = LLVMGetEnumAttributeKindForName("uwtable", strlen("uwtable"));
  LLVMAttributeRef table =
      LLVMCreateEnumAttribute(LLVMGetTypeContext(LLVMTypeOf(function)), kind, 1);
  LLVMAddAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, table);
  if (LLVMGetLinkage(function) == LLVMExternalLinkage)
    LLVMSetVisibility(function, LLVMHiddenVisibility);
}

void simulator_save_fp(const Build *build, const char *symbol) {
  static const char CLOBBER[] = "~{$30}";
  LLVMContextRef context = LLVMGetModuleContext(build->module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(LLVMGetNamedFunction(build->module, symbol));
  LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(entry));
  LLVMTypeRef type = signature(LLVMVoidTypeInContext(context), NULL, 0);
  LLVMValueRef nothing = LLVMGetInlineAsm(type, "", 0, CLOBBER, strlen(CLOBBER), true, false,
                                          LLVMInlineAsmDialectATT, false);
  LLVMBuildCall2(builder, type, nothing, NULL, 0, "");
  LLVMDisposeBuilder(builder);
}

void simulator_prepare(const Build *build) {
  LLVMModuleRef module = build->module;
  static const char *const REWRITTEN[] = {
      "ppc_write_integer", "ppc_writeln_integer", "ppc_write_char",
      "ppc_write_text",    "ppc_read_integer",    "ppc_alloc",
      "ppc_fail_index",    "ppc_fail_division",   "ppc_accept"};
  LLVMContextRef context = LLVMGetModuleContext(module);
  Preparer preparer = {module, LLVMCreateBuilderInContext(context), LLVMInt32TypeInContext(context),
                       LLVMVoidTypeInContext(context),
                       build->settings.has_runtime && !build->settings.joins_assembly};
  for (size_t i = G_N_ELEMENTS(REWRITTEN); i-- > 0;)
    rewrite_calls(&preparer, REWRITTEN[i]);
  for (const char *const *name = NEEDLESS; *name; name++)
    rewrite_calls(&preparer, *name);
  choose_reader(build);
  LLVMValueRef main = LLVMGetNamedFunction(module, "main");
  if (main)
    exit_from_main(&preparer, main);
  FOR_EACH_FUNCTION (function, module) {
    if (build->settings.level == LEVEL_G)
      move_returned_arguments(&preparer, function);
    if (build->settings.level <= LEVEL_G && !build->settings.joins_assembly)
      spare_argument_room(function);
    if (!LLVMIsDeclaration(function))
      prepare_definition(function);
  }
  LLVMDisposeBuilder(preparer.builder);
  for (LLVMValueRef global = LLVMGetFirstGlobal(module), next; global; global = next) {
    next = LLVMGetNextGlobal(global);
    if (LLVMGetLinkage(global) == LLVMPrivateLinkage && !LLVMGetFirstUse(global))
      LLVMDeleteGlobal(global);
    else
      choose_addressing(global, build->settings.level > LEVEL_G || !build->source);
  }
}
