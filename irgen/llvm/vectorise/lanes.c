// Emits the statements of a LanePlan.
#include "irgen/llvm/vectorise/lanes.h"

#include "irgen/llvm/vectorise/vectorise.h"

const IrSpeculator VECTORISER = {lanes_emit_loop, lanes_emit_test};

static LLVMTypeRef type_of(const Lanes *lanes, const LaneVariable *variable) {
  LLVMTypeRef type = emit_type(lanes->emitter, variable->variable.sort);
  return variable->shape == SHAPE_VARYING ? LLVMVectorType(type, VECTOR_LANES) : type;
}

Lanes lanes_new(Emitter *emitter, const LanePlan *plan) {
  Lanes lanes = {emitter, plan, g_new(LLVMValueRef, (gsize)plan->variable_count),
                 g_new(StreamStart, (gsize)plan->variable_count),
                 emit_new_block(emitter, "lanes.give_up")};
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    *lanes_value_of(&lanes, variable) = LLVMConstNull(type_of(&lanes, variable));
  return lanes;
}

void lanes_clear(Lanes *lanes) {
  g_free(lanes->values);
  g_free(lanes->starts);
}

void lanes_require(const Lanes *lanes, LLVMValueRef test) {
  LLVMBasicBlockRef fine = emit_new_block(lanes->emitter, "lanes.ok");
  emit_likely_branch(lanes->emitter, test, fine, lanes->give_up);
  emit_start_block(lanes->emitter, fine);
}

LLVMValueRef lanes_spread(const Lanes *lanes, LLVMValueRef value, LaneShape shape) {
  if (shape == SHAPE_VARYING)
    return value;
  const Emitter *emitter = lanes->emitter;
  LLVMValueRef nothing = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(value), VECTOR_LANES));
  LLVMValueRef first =
      LLVMBuildInsertElement(emitter->builder, nothing, value, emit_word(emitter, 0), "first");
  LLVMValueRef all =
      LLVMBuildShuffleVector(emitter->builder, first, nothing,
                             LLVMConstNull(LLVMVectorType(emitter->word, VECTOR_LANES)), "all");
  if (shape == SHAPE_UNIFORM)
    return all;
  LLVMValueRef numbers[VECTOR_LANES];
  for (int i = 0; i < VECTOR_LANES; i++)
    numbers[i] = emit_word(emitter, i);
  return LLVMBuildAdd(emitter->builder, all, LLVMConstVector(numbers, VECTOR_LANES), "each");
}

// Emits an operand for a result of the given shape.
static LLVMValueRef operand(const Lanes *lanes, const UppExpr *expr, LaneShape result) {
  LLVMValueRef value = lanes_expr(lanes, expr);
  return result == SHAPE_VARYING ? lanes_spread(lanes, value, lane_shape(expr)) : value;
}

static LLVMValueRef constant_like(const Lanes *lanes, LLVMValueRef other, int32_t value) {
  LLVMValueRef word = emit_word(lanes->emitter, value);
  return LLVMTypeOf(other) == lanes->emitter->word ? word
                                                   : lanes_spread(lanes, word, SHAPE_UNIFORM);
}

static LLVMValueRef lanes_unary(const Lanes *lanes, const UppExpr *expr) {
  LLVMValueRef value = operand(lanes, expr->unary.operand, lane_shape(expr));
  LLVMValueRef constant =
      expr->unary.op == UPP_NOT ? NULL : constant_like(lanes, value, expr->unary.constant);
  return emit_unary_operator(lanes->emitter, expr->unary.op, value, constant);
}

static LLVMValueRef holds_in_no_lane(const Lanes *lanes, LLVMValueRef flags, const char *name) {
  const Emitter *emitter = lanes->emitter;
  if (LLVMTypeOf(flags) != emitter->flag)
    flags = LLVMBuildBitCast(emitter->builder, flags,
                             LLVMIntTypeInContext(emitter->context, VECTOR_LANES), "any");
  return LLVMBuildIsNull(emitter->builder, flags, name);
}

static void require_ordinary_divisor(const Lanes *lanes, LLVMValueRef divisor) {
  LLVMBuilderRef builder = lanes->emitter->builder;
  LLVMValueRef one = constant_like(lanes, divisor, 1);
  LLVMValueRef special = LLVMBuildICmp(
      builder, LLVMIntULE, LLVMBuildAdd(builder, divisor, one, "divisor_plus_1"), one, "special");
  lanes_require(lanes, holds_in_no_lane(lanes, special, "ordinary"));
}

// x86 cannot divide vectors of integers. A double has enough bits to give their exact quotient.
static LLVMValueRef divide_vectors(const Lanes *lanes, Operator op, LLVMValueRef left,
                                   LLVMValueRef right) {
  LLVMBuilderRef builder = lanes->emitter->builder;
  LLVMTypeRef reals =
      LLVMVectorType(LLVMDoubleTypeInContext(lanes->emitter->context), VECTOR_LANES);
  LLVMValueRef dividend = LLVMBuildSIToFP(builder, left, reals, "dividend");
  LLVMValueRef ratio =
      LLVMBuildFDiv(builder, dividend, LLVMBuildSIToFP(builder, right, reals, "divisor"), "ratio");
  LLVMValueRef quotient = LLVMBuildFPToSI(builder, ratio, LLVMTypeOf(left), "quotient");
  if (op == OP_DIVIDE)
    return quotient;
  return LLVMBuildSub(builder, left, LLVMBuildMul(builder, quotient, right, "product"),
                      "remainder");
}

static LLVMValueRef lanes_binary(const Lanes *lanes, const UppExpr *expr) {
  Operator op = expr->binary.op;
  LaneShape shape = lane_shape(expr);
  LLVMValueRef left = operand(lanes, expr->binary.left, shape);
  LLVMValueRef right = operand(lanes, expr->binary.right, shape);
  if (operator_is_division(op) && !is_ordinary_divisor(expr->binary.right)) {
    require_ordinary_divisor(lanes, right);
    if (shape == SHAPE_VARYING)
      return divide_vectors(lanes, op, left, right);
  }
  return emit_operator(lanes->emitter, op, left, right);
}

LLVMValueRef lanes_expr(const Lanes *lanes, const UppExpr *expr) {
  if (expr->kind == UPP_CONSTANT)
    return emit_constant(lanes->emitter, expr->sort, expr->constant);
  if (expr->kind == UPP_VARIABLE)
    return *lanes_value_of(lanes, lane_variable_of(expr));
  if (expr->kind == UPP_LENGTH)
    return emit_length(lanes->emitter, lanes_expr(lanes, expr->operand));
  if (expr->kind == UPP_LOAD)
    return lanes_load(lanes, expr);
  return expr->kind == UPP_UNARY ? lanes_unary(lanes, expr) : lanes_binary(lanes, expr);
}

LLVMValueRef *lanes_open_loop(const Lanes *lanes, LLVMBasicBlockRef head, LLVMValueRef *values) {
  LLVMBuilderRef builder = lanes->emitter->builder;
  LLVMBasicBlockRef before = LLVMGetInsertBlock(builder);
  LLVMBuildBr(builder, head);
  emit_start_block(lanes->emitter, head);
  LLVMValueRef *phis = g_new0(LLVMValueRef, (gsize)lanes->plan->variable_count);
  for (const LaneVariable *variable = lanes->plan->variables; variable; variable = variable->next) {
    int slot = variable->variable.slot;
    if (!variable->is_assigned || !values[slot])
      continue;
    phis[slot] = LLVMBuildPhi(builder, LLVMTypeOf(values[slot]), variable->variable.name);
    LLVMAddIncoming(phis[slot], &values[slot], &before, 1);
    values[slot] = phis[slot];
  }
  return phis;
}

void lanes_close_loop(const Lanes *lanes, LLVMBasicBlockRef head, LLVMValueRef *phis,
                      LLVMValueRef *values) {
  LLVMBasicBlockRef last = LLVMGetInsertBlock(lanes->emitter->builder);
  LLVMBuildBr(lanes->emitter->builder, head);
  for (int slot = 0; slot < lanes->plan->variable_count; slot++)
    if (phis[slot]) {
      LLVMAddIncoming(phis[slot], &values[slot], &last, 1);
      values[slot] = phis[slot];
    }
  g_free(phis);
}

static void run_loop(const Lanes *lanes, const LaneStmt *loop) {
  Emitter *emitter = lanes->emitter;
  LLVMBasicBlockRef test = emit_new_block(emitter, "while.test");
  LLVMBasicBlockRef body = emit_new_block(emitter, "while.body");
  LLVMBasicBlockRef end = emit_new_block(emitter, "while.end");
  LLVMValueRef *phis = lanes_open_loop(lanes, test, lanes->values);
  LLVMBuildCondBr(emitter->builder, lanes_expr(lanes, loop->value), body, end);
  emit_start_block(emitter, body);
  lanes_run(lanes, loop->body);
  lanes_close_loop(lanes, test, phis, lanes->values);
  emit_start_block(emitter, end);
}

static void run_guarded(const Lanes *lanes, const LaneStmt *guard) {
  Emitter *emitter = lanes->emitter;
  size_t count = (size_t)lanes->plan->variable_count;
  g_autofree LLVMValueRef *skipped = g_memdup2(lanes->values, count * sizeof(LLVMValueRef));
  LLVMBasicBlockRef body = emit_new_block(emitter, "mask.some"),
                    end = emit_new_block(emitter, "mask.end");
  LLVMBuildCondBr(emitter->builder,
                  holds_in_no_lane(lanes, lanes_expr(lanes, guard->value), "none"), end, body);
  LLVMBasicBlockRef sources[] = {LLVMGetInsertBlock(emitter->builder), NULL};
  emit_start_block(emitter, body);
  lanes_run(lanes, guard->body);
  sources[1] = LLVMGetInsertBlock(emitter->builder);
  LLVMBuildBr(emitter->builder, end);
  emit_start_block(emitter, end);
  for (size_t slot = 0; slot < count; slot++) {
    LLVMValueRef values[] = {skipped[slot], lanes->values[slot]};
    if (values[0] == values[1])
      continue;
    lanes->values[slot] = LLVMBuildPhi(emitter->builder, LLVMTypeOf(values[0]), "merged");
    LLVMAddIncoming(lanes->values[slot], values, sources, 2);
  }
}

static void run_assignment(const Lanes *lanes, const LaneStmt *lane_stmt) {
  LLVMValueRef *target = lanes_value_of(lanes, lane_stmt->target);
  LLVMValueRef value = operand(lanes, lane_stmt->value, lane_stmt->target->shape);
  if (lane_stmt->mask)
    value = LLVMBuildSelect(lanes->emitter->builder, *lanes_value_of(lanes, lane_stmt->mask), value,
                            *target, lane_stmt->target->variable.name);
  if (lane_stmt->mask && LLVMIsASelectInst(value)) // or the back end would make it a branch again
    emit_metadata(lanes->emitter, value, "unpredictable", NULL, 0);
  *target = value;
}

void lanes_run(const Lanes *lanes, const LaneStmt *statements) {
  for (const LaneStmt *lane_stmt = statements; lane_stmt; lane_stmt = lane_stmt->next) {
    debug_set_line(lanes->emitter, lane_stmt->position.line);
    switch (lane_stmt->kind) {
    case LANE_ASSIGN:
      run_assignment(lanes, lane_stmt);
      break;
    case LANE_LOOP:
      run_loop(lanes, lane_stmt);
      break;
    case LANE_GUARD:
      run_guarded(lanes, lane_stmt);
      break;
    }
  }
}
