// Speeds up the divisions in loops, once inlining and LLVM's passes have shown their operands.
//
// If each iteration waits for a division, its dividend's sign is seldom in doubt: it is a carry, a
// hash or a bound. So the sign is tested on the side, and the division is unsigned.
//
// An invariant divisor gets its reciprocal before the loop, which then only multiplies.
#include "irgen/llvm/emitter.h"

#include "irgen/llvm/loops.h"

enum { FARTHEST_TWIN = 64, SHORT_LOOP = 48 }; // in instructions

typedef struct {
  LLVMBuilderRef builder;
  LLVMTypeRef word, wide, doubled;
  GHashTable *loops;
  GHashTable *reciprocals, *fractions; // by divisor
  GPtrArray *replaced;
} Divider;

// As in `(x * 1103515245 + 12345) mod m`, whose sign is a coin toss.
static bool is_meant_to_wrap(LLVMValueRef value, int64_t greatest_operand, int depth) {
  if (!LLVMIsABinaryOperator(value) || depth == 0)
    return false;
  LLVMValueRef left = LLVMGetOperand(value, 0), right = LLVMGetOperand(value, 1);
  if (LLVMGetInstructionOpcode(value) == LLVMMul && LLVMIsAConstantInt(right))
    return ABS(LLVMConstIntGetSExtValue(right) * greatest_operand) > INT32_MAX;
  return is_meant_to_wrap(left, greatest_operand, depth - 1) ||
         is_meant_to_wrap(right, greatest_operand, depth - 1);
}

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
  g_hash_table_insert(divider->loops, start, g_hash_table_lookup(divider->loops, rest));
  for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(rest)));) {
    LLVMValueRef jump = LLVMGetUser(use);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++)
      if (LLVMGetSuccessor(jump, i) == rest)
        LLVMSetSuccessor(jump, i, start);
  }
  LLVMPositionBuilderAtEnd(divider->builder, start);
  for (LLVMValueRef value; (value = LLVMGetFirstInstruction(rest)) != instruction;) {
    g_autofree char *name = g_strdup(LLVMGetValueName2(value, &(size_t){0}));
    LLVMSetCurrentDebugLocation2(divider->builder, LLVMInstructionGetDebugLoc(value));
    LLVMInstructionRemoveFromParent(value);
    LLVMInsertIntoBuilderWithName(divider->builder, value, name);
  }
  return start;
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
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(division));
  ir_mark_likely(LLVMBuildCondBr(builder,
                                 LLVMBuildICmp(builder, LLVMIntSGE, dividend,
                                               LLVMConstNull(divider->word), "is_natural"),
                                 rest, sources[1]),
                 true);
  LLVMPositionBuilderAtEnd(builder, sources[1]);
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

static void position_after(const Divider *divider, LLVMValueRef value) {
  LLVMValueRef next = LLVMIsAArgument(value) ? ir_first_instruction(LLVMGetParamParent(value))
                                             : LLVMGetNextInstruction(value);
  while (LLVMIsAPHINode(next) || LLVMIsAAllocaInst(next))
    next = LLVMGetNextInstruction(next);
  LLVMPositionBuilderBefore(divider->builder, next);
}

// Moves to just after the divisor is set. There it may still be 0, which this takes for 1.
static LLVMValueRef widen_divisor(const Divider *divider, LLVMValueRef divisor) {
  LLVMBuilderRef builder = divider->builder;
  position_after(divider, divisor);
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

// It is 2^62 / divisor, rounded away from zero.
static LLVMValueRef reciprocal_of(const Divider *divider, LLVMValueRef divisor) {
  if (!g_hash_table_contains(divider->reciprocals, divisor)) {
    LLVMValueRef value = widen_divisor(divider, divisor);
    LLVMValueRef ratio =
        LLVMBuildSDiv(divider->builder, wide(divider, UINT64_C(1) << 62), value, "");
    g_hash_table_insert(
        divider->reciprocals, divisor,
        LLVMBuildAdd(divider->builder, ratio, sign_of(divider, value), "reciprocal"));
  }
  return g_hash_table_lookup(divider->reciprocals, divisor);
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

typedef struct {
  LLVMValueRef size, inverse; // the divisor without its sign, and 2^64 over that, rounded up
} Fraction;

static Fraction fraction_of(const Divider *divider, LLVMValueRef divisor) {
  LLVMBuilderRef builder = divider->builder;
  if (!g_hash_table_contains(divider->fractions, divisor)) {
    LLVMValueRef value = widen_divisor(divider, divisor);
    LLVMValueRef size = LLVMBuildMul(builder, value, sign_of(divider, value), "size");
    LLVMValueRef ratio = LLVMBuildUDiv(builder, wide(divider, UINT64_MAX), size, "");
    Fraction fraction = {size, LLVMBuildAdd(builder, ratio, wide(divider, 1), "inverse")};
    g_hash_table_insert(divider->fractions, divisor, g_memdup2(&fraction, sizeof fraction));
  }
  return *(Fraction *)g_hash_table_lookup(divider->fractions, divisor);
}

// Lemire, Kaser and Kurz's method: the product wraps to the quotient's fractional part, and that
// times the divisor is the remainder.
static void use_fraction(const Divider *divider, LLVMValueRef division) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef dividend = LLVMGetOperand(division, 0);
  Fraction fraction = fraction_of(divider, LLVMGetOperand(division, 1));
  LLVMPositionBuilderBefore(builder, division);
  LLVMValueRef part = LLVMBuildMul(builder, LLVMBuildZExt(builder, dividend, divider->wide, ""),
                                   fraction.inverse, "part");
  LLVMValueRef natural = LLVMBuildTrunc(
      builder, upper_product(divider, LLVMZExt, part, fraction.size), divider->word, "natural");
  replace(divider, division, choose_by_sign(divider, division, natural, LLVMSRem));
}

// The product errs by at most 2^-31, too little to carry it past the next integer. Its upper half
// is rounded down, so a negative one is 1 too small.
static LLVMValueRef quotient_by_reciprocal(const Divider *divider, LLVMValueRef dividend,
                                           LLVMValueRef reciprocal) {
  LLVMBuilderRef builder = divider->builder;
  LLVMValueRef scaled = LLVMBuildShl(builder, LLVMBuildSExt(builder, dividend, divider->wide, ""),
                                     wide(divider, 2), "scaled");
  LLVMValueRef upper = upper_product(divider, LLVMSExt, scaled, reciprocal);
  LLVMValueRef is_negative = LLVMBuildLShr(builder, upper, wide(divider, 63), "is_negative");
  return LLVMBuildTrunc(builder, LLVMBuildAdd(builder, upper, is_negative, ""), divider->word,
                        "quotient");
}

// Of a quotient and a remainder with the same operands, the loop may wait for either.
static bool is_waited_for(const Divider *divider, LLVMValueRef division) {
  LLVMValueRef other = division;
  for (int i = 0; other && i < FARTHEST_TWIN; i++, other = LLVMGetNextInstruction(other))
    if (as_division(other) && LLVMGetOperand(other, 0) == LLVMGetOperand(division, 0) &&
        ir_depends_on(divider->loops, LLVMGetOperand(other, 0), other))
      return true;
  return false;
}

static void speed_up(GHashTable *loops, LLVMValueRef division, void *context) {
  Divider *divider = context;
  divider->loops = loops;
  const IrLoop *loop = ir_loop_of(loops, division);
  enum { WRAPPING_DEPTH = 3, USUAL_QUOTIENT = 1 << 16 };
  LLVMValueRef dividend = LLVMGetOperand(division, 0), divisor = LLVMGetOperand(division, 1);
  bool is_waited = is_waited_for(divider, division);
  if (LLVMIsAConstantInt(divisor)) {
    int64_t value = LLVMConstIntGetSExtValue(divisor);
    int64_t greatest = LLVMGetInstructionOpcode(division) == LLVMSRem ? value : USUAL_QUOTIENT;
    if (!is_waited || value < 2 || is_meant_to_wrap(dividend, greatest, WRAPPING_DEPTH))
      return;
    LLVMPositionBuilderBefore(divider->builder, division);
    use_quotient(divider, division, quotient_by_sign(divider, division, (uint32_t)value));
  } else if (LLVMIsConstant(divisor) || ir_loop_of(divider->loops, divisor) == loop ||
             loop->holds_loop) {
    return;
  } else if (is_waited && LLVMGetInstructionOpcode(division) == LLVMSRem) {
    if (!is_meant_to_wrap(dividend, USUAL_QUOTIENT, WRAPPING_DEPTH))
      use_fraction(divider, division);
  } else if (!is_waited && loop->size <= SHORT_LOOP) { // a longer one does not wait for the divider
    LLVMValueRef reciprocal = reciprocal_of(divider, divisor);
    LLVMPositionBuilderBefore(divider->builder, division);
    use_quotient(divider, division, quotient_by_reciprocal(divider, dividend, reciprocal));
  }
}

void ir_speed_up_divisions(Arena *arena, LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  g_autoptr(GHashTable) reciprocals = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) fractions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GPtrArray) replaced =
      g_ptr_array_new_with_free_func((GDestroyNotify)LLVMInstructionEraseFromParent);
  Divider divider = {LLVMCreateBuilderInContext(context),
                     LLVMInt32TypeInContext(context),
                     LLVMInt64TypeInContext(context),
                     LLVMInt128TypeInContext(context),
                     .reciprocals = reciprocals,
                     fractions,
                     replaced};
  ir_each_in_loop(arena, module, as_division, speed_up, &divider);
  LLVMDisposeBuilder(divider.builder);
}
