// What the code carries so that a run-time error can say where it happened. None of it runs before.
#include "irgen/llvm/emit/emitter.h"

#include "frontend/support/excerpt.h"
#include "irgen/upp/walk.h"

#include <llvm-c/DebugInfo.h>

LLVMValueRef emit_place(Emitter *emitter, Position position) {
  const Source *source = emitter->program->source;
  if (!emitter->options.platform.shows_excerpts || position.line == 0)
    return emit_string(emitter, source->name, "source.name");
  g_autoptr(GString) text = g_string_new(source->name);
  excerpt_append(g_string_append_c(text, PPC_EXCERPT_MARK), source,
                 upp_range_at(emitter->program, position));
  return emit_string(emitter, arena_string(emitter->arena, text->str, text->len), "place");
}

// This adds no instruction, only an entry for runtime/linux/frames.c.
void emit_call_site(Emitter *emitter, int line) {
  const UppRoutine *routine = emitter->current.routine;
  if (!emitter->options.lists_calls)
    return;
  g_autofree char *text =
      g_strdup_printf("1:\n.pushsection ppc_calls, \"a\"\n.balign 4\n.long 1b - ., %d\n.asciz "
                      "\"%s\"\n.balign 4\n.popsection",
                      line, routine == emitter->program->main ? "" : routine->name);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(emitter->context), NULL, 0, false);
  LLVMValueRef entry = LLVMGetInlineAsm(type, text, strlen(text), "", 0, true, false,
                                        LLVMInlineAsmDialectATT, false);
  // With a line of its own, the entry would take the debugger's mark from the next instruction.
  LLVMInstructionSetDebugLoc(LLVMBuildCall2(emitter->builder, type, entry, NULL, 0, ""), NULL);
}

// The runtime calls this function after an error, so the routines are the same with it or without.
// The linker defines the two ends of each section.
void emit_call_table(Emitter *emitter) {
  static const char *const ENDS[] = {"__start_ppc_calls", "__stop_ppc_calls", "__start_ppc_code",
                                     "__stop_ppc_code"};
  if (!emitter->options.lists_calls || emitter->current.routine != emitter->program->main)
    return;
  LLVMValueRef ends[G_N_ELEMENTS(ENDS)];
  for (size_t i = 0; i < G_N_ELEMENTS(ENDS); i++) {
    ends[i] = LLVMAddGlobal(emitter->module, emitter->byte, ENDS[i]);
    LLVMSetVisibility(ends[i], LLVMHiddenVisibility);
  }
  emit_call_site(emitter, 0);
  LLVMValueRef note = LLVMGetNamedFunction(emitter->module, "ppc_note_calls");
  LLVMValueRef finder =
      LLVMAddFunction(emitter->module, "ppc_find_calls",
                      LLVMFunctionType(LLVMVoidTypeInContext(emitter->context), NULL, 0, false));
  LLVMSetVisibility(finder, LLVMHiddenVisibility);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(emitter->context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(emitter->context, finder, ""));
  LLVMBuildCall2(builder, LLVMGlobalGetValueType(note), note, ends, G_N_ELEMENTS(ENDS), "");
  LLVMBuildRetVoid(builder);
  LLVMDisposeBuilder(builder);
}
