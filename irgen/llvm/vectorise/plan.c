// The shape of an expression in a plan.
#include "irgen/llvm/vectorise/plan.h"

static LaneShape uniform_if(bool is_uniform) {
  return is_uniform ? SHAPE_UNIFORM : SHAPE_VARYING;
}

static LaneShape binary_shape(Operator op, LaneShape left, LaneShape right) {
  if (right == SHAPE_UNIFORM && (op == OP_ADD || op == OP_SUBTRACT))
    return left;
  if (left == SHAPE_UNIFORM && op == OP_ADD)
    return right;
  return uniform_if(left == SHAPE_UNIFORM && right == SHAPE_UNIFORM);
}

LaneShape lane_shape(const UppExpr *expr) {
  if (!expr || expr->kind == UPP_CONSTANT)
    return SHAPE_UNIFORM;
  if (expr->kind == UPP_VARIABLE)
    return lane_variable_of(expr)->shape;
  if (expr->kind == UPP_BINARY)
    return binary_shape(expr->binary.op, lane_shape(expr->binary.left),
                        lane_shape(expr->binary.right));
  if (expr->kind == UPP_LENGTH)
    return uniform_if(lane_shape(expr->operand) == SHAPE_UNIFORM);
  if (expr->kind == UPP_LOAD)
    return uniform_if(lane_shape(expr->access.array) == SHAPE_UNIFORM &&
                      lane_shape(expr->access.index) == SHAPE_UNIFORM);
  LaneShape operand = lane_shape(expr->unary.operand);
  return expr->unary.op == UPP_ADD_CONSTANT ? operand : uniform_if(operand == SHAPE_UNIFORM);
}
