// Speeds up the divisions in loops, once inlining and LLVM's passes have shown their operands.
//
// If each iteration waits for a division, the dividend is often a carry, a hash or a bound, and
// never negative. So the sign is tested on the side, and the division is unsigned. A division that
// has met a negative dividend stays signed for good, so that test is always easy to predict.
//
// An invariant divisor gets its reciprocal before the loop, which then only multiplies.
#include "irgen/llvm/passes/passes.h"

#include "irgen/llvm/passes/flow.h"

#include <llvm-c/DebugInfo.h>

enum { FARTHEST_TWIN = 64, SHORT_LOOP = 48 }; // in instructions

typedef struct {
  LLVMBuilderRef builder;
  LLVMTypeRef word, wide, doubled;
  IrFlow flow; // of the function, before any block is split
  GArray *invariants;
  GPtrArray *replaced;
} Divider;

static LLVMValueRef as_division(LLVMValueRef value) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  bool is_division =
      (opcode == LLVMSDiv || opcode == LLVMSRem) && LLVMGetFirstUse(value) &&
      LLVMTypeOf(value) == LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(value)));
  return is_division ? value : NULL;
}

static LLVMValueRef wide(const Divider *divider, uint64_t value) {
  return LLVMConstInt(divider->wide, value, false);
}

static void replace(const Divider *divider, LLVMValueRef division, LLVMValueRef value) {
  LLVMReplaceAllUsesWith(division, value);
  g_ptr_array_add(divider->replaced, division);
}

// Gives the quotient's value to the division, and to those like it that follow in its block.
static void use_quotient(const Divider *divider, LLVMValueRef division, LLVMValueRef quotient) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef dividend = LLVMGetOperand(division, 0), divisor = LLVMGetOperand(division, 1);
  LLVMValueRef remainder =
      LLVMBuildSub(builder, dividend, LLVMBuildMul(builder, quotient, divisor, ""), "remainder");
  LLVMValueRef other = division;
  for (int i = 0; other && i < FARTHEST_TWIN; i++, other = LLVMGetNextInstruction(other))
    if (as_division(other) && LLVMGetOperand(other, 0) == dividend &&
        LLVMGetOperand(other, 1) == divisor)
      replace(divider, other, LLVMGetInstructionOpcode(other) == LLVMSDiv ? quotient : remainder);
}

// Gives what precedes the instruction a block of its own, with no end, and returns that block.
static LLVMBasicBlockRef split_before(const Divider *divider, LLVMValueRef instruction) {
  LLVMBasicBlockRef rest = LLVMGetInstructionParent(instruction);
  LLVMBasicBlockRef start =
      LLVMInsertBasicBlockInContext(LLVMGetTypeContext(divider->word), rest, "divide");
  g_hash_table_insert(divider->flow.nodes, start, g_hash_table_lookup(divider->flow.nodes, rest));
  for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(rest)));) {
    LLVMValueRef jump = LLVMGetUser(use);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++)
      if (LLVMGetSuccessor(jump, i) == rest)
        LLVMSetSuccessor(jump, i, start);
  }
  LLVMPositionBuilderAtEnd(divider->builder, start);
  for (LLVMValueRef value; (value = LLVMGetFirstInstruction(rest)) != instruction;) {
    g_autofree char *name = g_strdup(ir_name(value));
    LLVMSetCurrentDebugLocation2(divider->builder, LLVMInstructionGetDebugLoc(value));
    LLVMInstructionRemoveFromParent(value);
    LLVMInsertIntoBuilderWithName(divider->builder, value, name);
  }
  return start;
}

// Holds 0 until its division meets a negative dividend, and then -1.
static LLVMValueRef new_sign_memory(const Divider *divider, LLVMValueRef function) {
  g_autofree char *name = g_strconcat("sign.", ir_name(function), NULL);
  LLVMValueRef memory = LLVMAddGlobal(LLVMGetGlobalParent(function), divider->word, name);
  LLVMSetInitializer(memory, LLVMConstNull(divider->word));
  LLVMSetLinkage(memory, LLVMPrivateLinkage);
  return memory;
}

// The builder is just before the division, and has made `natural`. Returns that or, for a negative
// dividend, the result of `opcode`, which is made only then.
static LLVMValueRef choose_by_sign(const Divider *divider, LLVMValueRef division,
                                   LLVMValueRef natural, LLVMOpcode opcode) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef dividend = LLVMGetOperand(division, 0);
  LLVMBasicBlockRef rest = LLVMGetInstructionParent(division);
  LLVMBasicBlockRef sources[] = {
      split_before(divider, division),
      LLVMInsertBasicBlockInContext(LLVMGetTypeContext(divider->word), rest, "divide.negative")};
  g_hash_table_insert(divider->flow.nodes, sources[1],
                      g_hash_table_lookup(divider->flow.nodes, rest));
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(division));
  LLVMValueRef memory = new_sign_memory(divider, LLVMGetBasicBlockParent(rest));
  LLVMValueRef signs =
      LLVMBuildOr(builder, dividend, LLVMBuildLoad2(builder, divider->word, memory, ""), "signs");
  LLVMValueRef is_natural =
      LLVMBuildICmp(builder, LLVMIntSGE, signs, LLVMConstNull(divider->word), "is_natural");
  ir_mark_likely(LLVMBuildCondBr(builder, is_natural, rest, sources[1]), true);
  LLVMPositionBuilderAtEnd(builder, sources[1]);
  LLVMBuildStore(builder, LLVMConstAllOnes(divider->word), memory);
  LLVMValueRef results[] = {
      natural, LLVMBuildBinOp(builder, opcode, dividend, LLVMGetOperand(division, 1), "general")};
  LLVMBuildBr(builder, rest);
  LLVMPositionBuilderBeforeInstrAndDbgRecords(builder, division);
  LLVMValueRef phi = LLVMBuildPhi(builder, divider->word, "result");
  LLVMAddIncoming(phi, results, sources, 2);
  LLVMPositionBuilderBefore(builder, division);
  return phi;
}

// The reciprocal is rounded up. With this many bits after the point, the error is too small to
// change the quotient of any dividend from 0 to 2^31.
static LLVMValueRef quotient_by_sign(const Divider *divider, LLVMValueRef division,
                                     uint32_t divisor) {
  LLVMValueRef dividend = LLVMGetOperand(division, 0);
  LLVMBuilderRef builder = divider->builder;
  bool is_power = (divisor & (divisor - 1)) == 0;
  unsigned point = is_power ? (unsigned)__builtin_ctz(divisor) : 31 + g_bit_storage(divisor);
  LLVMValueRef scaled =
      LLVMBuildMul(builder, LLVMBuildZExt(builder, dividend, divider->wide, ""),
                   wide(divider, (UINT64_C(1) << point) / divisor + !is_power), "scaled");
  LLVMValueRef natural = LLVMBuildTrunc(
      builder, LLVMBuildLShr(builder, scaled, wide(divider, point), ""), divider->word, "natural");
  return choose_by_sign(divider, division, natural, LLVMSDiv);
}

// Moves to before the loop. There the divisor may still be 0, which this takes for 1.
static LLVMValueRef widen_divisor(const Divider *divider, LLVMValueRef divisor,
                                  LLVMValueRef point) {
  LLVMBuilderRef builder = divider->builder;
  LLVMPositionBuilderBefore(builder, point);
  LLVMValueRef value =
      LLVMBuildSExt(builder, LLVMBuildFreeze(builder, divisor, ""), divider->wide, "");
  return LLVMBuildSelect(builder, LLVMBuildIsNull(builder, value, ""), wide(divider, 1), value,
                         "nonzero");
}

static LLVMValueRef sign_of(const Divider *divider, LLVMValueRef value) {
  return LLVMBuildOr(divider->builder,
                     LLVMBuildAShr(divider->builder, value, wide(divider, 63), ""),
                     wide(divider, 1), "sign");
}

// What is made before a loop for one divisor, as it is needed.
typedef struct {
  LLVMValueRef divisor, point;
  LLVMValueRef reciprocal;    // 2^62 over it, rounded away from zero
  LLVMValueRef size, inverse; // it without its sign, and 2^64 over that, rounded up
} Invariant;

// Returns NULL if the divisor changes in the loop.
static Invariant *invariant_for(const Divider *divider, LLVMValueRef division) {
  enum { MOST_REMEMBERED = 16 };
  LLVMValueRef divisor = LLVMGetOperand(division, 1);
  LLVMValueRef point = ir_hoisting_point(&divider->flow, division, divisor);
  if (!point)
    return NULL;
  GArray *known = divider->invariants;
  for (guint i = known->len - MIN(known->len, MOST_REMEMBERED); i < known->len; i++) {
    Invariant *invariant = &g_array_index(known, Invariant, i);
    if (invariant->divisor == divisor && invariant->point == point)
      return invariant;
  }
  g_array_append_val(known, ((Invariant){.divisor = divisor, .point = point}));
  return &g_array_index(known, Invariant, known->len - 1);
}

static void make_reciprocal(const Divider *divider, Invariant *invariant) {
  LLVMValueRef value = widen_divisor(divider, invariant->divisor, invariant->point);
  LLVMValueRef ratio = LLVMBuildSDiv(divider->builder, wide(divider, UINT64_C(1) << 62), value, "");
  invariant->reciprocal =
      LLVMBuildAdd(divider->builder, ratio, sign_of(divider, value), "reciprocal");
}

static void make_inverse(const Divider *divider, Invariant *invariant) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef value = widen_divisor(divider, invariant->divisor, invariant->point);
  invariant->size = LLVMBuildMul(builder, value, sign_of(divider, value), "size");
  LLVMValueRef ratio = LLVMBuildUDiv(builder, wide(divider, UINT64_MAX), invariant->size, "");
  invariant->inverse = LLVMBuildAdd(builder, ratio, wide(divider, 1), "inverse");
}

// `extend` is LLVMSExt or LLVMZExt.
static LLVMValueRef upper_product(const Divider *divider, LLVMOpcode extend, LLVMValueRef left,
                                  LLVMValueRef right) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef product =
      LLVMBuildMul(builder, LLVMBuildCast(builder, extend, left, divider->doubled, ""),
                   LLVMBuildCast(builder, extend, right, divider->doubled, ""), "product");
  return LLVMBuildTrunc(
      builder, LLVMBuildLShr(builder, product, LLVMConstInt(divider->doubled, 64, false), ""),
      divider->wide, "upper");
}

// Lemire, Kaser and Kurz's method: the product wraps to the quotient's fractional part, and that
// times the divisor is the remainder.
static void use_inverse(const Divider *divider, LLVMValueRef division, Invariant *invariant) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef dividend = LLVMGetOperand(division, 0);
  if (!invariant->inverse)
    make_inverse(divider, invariant);
  LLVMPositionBuilderBefore(builder, division);
  LLVMValueRef part = LLVMBuildMul(builder, LLVMBuildZExt(builder, dividend, divider->wide, ""),
                                   invariant->inverse, "part");
  LLVMValueRef natural = LLVMBuildTrunc(
      builder, upper_product(divider, LLVMZExt, part, invariant->size), divider->word, "natural");
  replace(divider, division, choose_by_sign(divider, division, natural, LLVMSRem));
}

// The product errs by at most 2^-31, too little to carry it past the next integer. Its upper half
// is rounded down, so a negative one is 1 too small.
static void use_reciprocal(const Divider *divider, LLVMValueRef division, Invariant *invariant) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef dividend = LLVMGetOperand(division, 0);
  if (!invariant->reciprocal)
    make_reciprocal(divider, invariant);
  LLVMPositionBuilderBefore(builder, division);
  LLVMValueRef scaled = LLVMBuildShl(builder, LLVMBuildSExt(builder, dividend, divider->wide, ""),
                                     wide(divider, 2), "scaled");
  LLVMValueRef upper = upper_product(divider, LLVMSExt, scaled, invariant->reciprocal);
  LLVMValueRef is_negative = LLVMBuildLShr(builder, upper, wide(divider, 63), "is_negative");
  use_quotient(divider, division,
               LLVMBuildTrunc(builder, LLVMBuildAdd(builder, upper, is_negative, ""), divider->word,
                              "quotient"));
}

// Of a quotient and a remainder with the same operands, the loop may wait for either.
static bool is_waited_for(const Divider *divider, LLVMValueRef division) {
  LLVMValueRef other = division;
  for (int i = 0; other && i < FARTHEST_TWIN; i++, other = LLVMGetNextInstruction(other))
    if (as_division(other) && LLVMGetOperand(other, 0) == LLVMGetOperand(division, 0) &&
        ir_depends_on(&divider->flow, LLVMGetOperand(other, 0), other))
      return true;
  return false;
}

static void speed_up(const Divider *divider, LLVMValueRef division, int loop_size) {
  const GraphLoop *loop = ir_loop_of(&divider->flow, division);
  LLVMValueRef divisor = LLVMGetOperand(division, 1);
  int64_t constant = LLVMIsAConstantInt(divisor) ? LLVMConstIntGetSExtValue(divisor) : 0;
  bool is_remainder = LLVMGetInstructionOpcode(division) == LLVMSRem;
  bool is_waited = is_waited_for(divider, division);
  if (is_waited && constant >= 2) {
    LLVMPositionBuilderBefore(divider->builder, division);
    use_quotient(divider, division, quotient_by_sign(divider, division, (uint32_t)constant));
  }
  Invariant *invariant =
      LLVMIsConstant(divisor) || loop->holds_loop ? NULL : invariant_for(divider, division);
  if (invariant && is_waited && is_remainder)
    use_inverse(divider, division, invariant);
  // A longer loop does not wait for the divider.
  if (invariant && !is_waited && loop_size <= SHORT_LOOP)
    use_reciprocal(divider, division, invariant);
}

static void speed_up_function(Arena *arena, Divider *divider, LLVMValueRef function) {
  g_autoptr(GPtrArray) divisions = g_ptr_array_new();
  FOR_EACH_INSTRUCTION (value, function)
    if (as_division(value))
      g_ptr_array_add(divisions, value);
  if (divisions->len == 0)
    return;
  g_auto(IrFlow) flow = divider->flow = ir_flow(arena, function);
  g_autofree int *sizes = g_new0(int, (gsize)flow.graph->node_count); // of loops, by their heads
  FOR_EACH_INSTRUCTION (value, function)
    if (ir_loop_of(&flow, value))
      sizes[ir_loop_of(&flow, value)->head]++;
  for (guint i = 0; i < divisions->len; i++) {
    const GraphLoop *loop = ir_loop_of(&flow, divisions->pdata[i]);
    if (loop && as_division(divisions->pdata[i]))
      speed_up(divider, divisions->pdata[i], sizes[loop->head]);
  }
}

void ir_speed_up_divisions(Arena *arena, LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  g_autoptr(GArray) invariants = g_array_new(false, false, sizeof(Invariant));
  g_autoptr(GPtrArray) replaced =
      g_ptr_array_new_with_free_func((GDestroyNotify)LLVMInstructionEraseFromParent);
  Divider divider = {LLVMCreateBuilderInContext(context),
                     LLVMInt32TypeInContext(context),
                     LLVMInt64TypeInContext(context),
                     LLVMInt128TypeInContext(context),
                     .invariants = invariants,
                     replaced};
  FOR_EACH_FUNCTION (function, module)
    if (ir_takes_passes(function))
      speed_up_function(arena, &divider, function);
  LLVMDisposeBuilder(divider.builder);
}
