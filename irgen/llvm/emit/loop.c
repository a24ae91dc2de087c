// Emits `while` and `repeat`.
#include "irgen/llvm/emit/emitter.h"

#include "irgen/upp/walk.h"

// In one routine. After each, LLVM analyses the loops around it again.
enum { MOST_UNROLLED = 4 };

static bool are_opposite(const UppExpr *a, const UppExpr *b) {
  return a->kind == UPP_BINARY && operator_is_comparison(a->binary.op) &&
         upp_is_binary(b, OPERATORS[a->binary.op].opposite) &&
         upp_same_value(a->binary.left, b->binary.left) &&
         upp_same_value(a->binary.right, b->binary.right);
}

// PP has no `break`, so a program asks after a loop which test ended it. That test can jump
// straight to the answer. LLVM's jump threading cannot do it across the checks.
static void emit_loop_test(Emitter *emitter, const UppExpr *test, LLVMBasicBlockRef body,
                           LLVMBasicBlockRef end, Sequel sequel) {
  if (sequel.test && upp_is_binary(test, OP_AND) && !part_length(emitter, test)) {
    LLVMBasicBlockRef right = emit_new_block(emitter, "and.right");
    emit_loop_test(emitter, test->binary.left, right, end, sequel);
    emit_start_block(emitter, right);
    emit_loop_test(emitter, test->binary.right, body, end, sequel);
    return;
  }
  if (sequel.test && upp_same_value(test, sequel.test))
    end = sequel.blocks.otherwise;
  else if (sequel.test && are_opposite(test, sequel.test))
    end = sequel.blocks.then;
  emit_condition(emitter, test, body, end);
}

// A loop's metadata starts with itself.
static void ask_to_unroll(Emitter *emitter, LLVMValueRef back_edge) {
  LLVMMetadataRef request = emit_metadata_string(emitter, "llvm.loop.unroll.enable");
  LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(emitter->context, NULL, 0),
                             LLVMMDNodeInContext2(emitter->context, &request, 1)};
  emit_metadata(emitter, back_edge, "llvm.loop", parts, G_N_ELEMENTS(parts));
  LLVMMetadataReplaceAllUsesWith(
      parts[0], LLVMMDNodeInContext2(emitter->context, parts, G_N_ELEMENTS(parts)));
}

static bool is_hot(const Emitter *emitter) {
  const Activation *current = &emitter->current;
  return facts_of(emitter->facts, current->routine)->loop_depth + current->loop_depth >= HOT_DEPTH;
}

// A block is named for what the source says, since a `for`, and the writing of a text, are lowered
// to a `while` too.
static LLVMBasicBlockRef loop_block(Emitter *emitter, const UppStmt *loop, const char *part) {
  const char *text = emitter->program->source->text + loop->position.offset;
  g_autofree char *first = g_ascii_strdown(text, (gssize)strspn(text, G_CSET_a_2_z G_CSET_A_2_Z));
  const char *word = g_str_equal(first, "for")                                    ? "for"
                     : g_str_has_prefix(first, "while") || !loop->position.offset ? "while"
                                                                                  : "write";
  return emit_new_block(emitter, arena_printf(emitter->arena, "%s.%s", word, part));
}

static void emit_while(Emitter *emitter, UppStmt *stmt, Sequel sequel) {
  const IrSpeculator *speculator = stmt->is_speculated ? emitter->options.speculator : NULL;
  if (speculator && speculator->emit_loop(emitter, stmt))
    return;
  LLVMBasicBlockRef test = loop_block(emitter, stmt, "test");
  LLVMBasicBlockRef body = loop_block(emitter, stmt, "body");
  LLVMBasicBlockRef end = loop_block(emitter, stmt, "end");
  LLVMBuildBr(emitter->builder, test);
  emit_start_block(emitter, test);
  emit_loop_test(emitter, stmt->loop.condition, body, end, sequel);
  emit_arm(emitter, body, stmt->loop.body, test);
  if (emitter->options.is_optimised && !emitter->options.has_whole_pipeline && is_hot(emitter) &&
      inlining_is_short_loop(stmt) && emitter->current.unrolled_count++ < MOST_UNROLLED)
    ask_to_unroll(emitter, LLVMGetLastInstruction(LLVMGetInsertBlock(emitter->builder)));
  emit_start_block(emitter, end);
}

static void emit_repeat(Emitter *emitter, UppStmt *stmt) {
  bool has_step = !upp_is_empty(stmt->repeat.step);
  LLVMBasicBlockRef body = emit_new_block(emitter, "repeat.body");
  LLVMBasicBlockRef step = has_step ? emit_new_block(emitter, "repeat.step") : body;
  LLVMBasicBlockRef end = emit_new_block(emitter, "repeat.end");
  LLVMBuildBr(emitter->builder, body);
  emit_start_block(emitter, body);
  emit_stmt(emitter, stmt->repeat.body);
  debug_set_line(emitter, stmt->repeat.condition->position.line);
  emit_condition(emitter, stmt->repeat.condition, end, step);
  if (has_step)
    emit_arm(emitter, step, stmt->repeat.step, body);
  emit_start_block(emitter, end);
}

// What the loop reads or writes later is pending too when it comes round again.
void emit_loop(Emitter *emitter, UppStmt *stmt, Sequel sequel) {
  Activation *current = &emitter->current;
  current->may_hold_io |= facts_of(emitter->facts, current->routine)->effects.does_io;
  current->loop_depth++;
  if (stmt->kind == UPP_WHILE)
    emit_while(emitter, stmt, sequel);
  else
    emit_repeat(emitter, stmt);
  current->loop_depth--;
}
