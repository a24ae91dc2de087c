// Emits a loop's LanePlan as a function of its own, the kernel: only there may AVX2 be used, and it
// is called only if the processor has it. The kernel takes the loop's variables, runs as many whole
// vectors of iterations as it safely can, and returns the variables. The plain loop does the rest.
#include "irgen/llvm/vectorise/lanes.h"

static bool is_result(const LaneVariable *variable) {
  return variable->outer && variable->is_assigned;
}

static int last_lane(const LanePlan *plan) {
  return plan->is_upward ? VECTOR_LANES - 1 : 0;
}

// Between two vectors of iterations a variable is a scalar, unless it is a sum.
static LLVMValueRef unpack(const Lanes *lanes, const LaneVariable *variable, LLVMValueRef carried) {
  int last = last_lane(lanes->plan);
  int lane = variable == lanes->plan->counter ? VECTOR_LANES - 1 - last : last;
  if (variable->shape == SHAPE_CONSECUTIVE)
    return LLVMBuildSub(lanes->emitter->builder, carried, emit_word(lanes->emitter, lane),
                        "first_lane");
  bool needs_spreading = variable->shape == SHAPE_VARYING && !variable->is_reduction;
  return needs_spreading ? lanes_spread(lanes, carried, SHAPE_UNIFORM) : carried;
}

static LLVMValueRef pack(const Lanes *lanes, const LaneVariable *variable) {
  LLVMValueRef value = *lanes_value_of(lanes, variable);
  LLVMValueRef lane = emit_word(lanes->emitter, last_lane(lanes->plan));
  if (variable->shape == SHAPE_UNIFORM || variable->is_reduction)
    return value;
  if (variable->shape == SHAPE_CONSECUTIVE)
    return LLVMBuildAdd(lanes->emitter->builder, value, lane, "last_lane");
  return LLVMBuildExtractElement(lanes->emitter->builder, value, lane, "last_lane");
}

static LLVMValueRef add_lanes(Emitter *emitter, LLVMValueRef vector) {
  const char *name = "llvm.vector.reduce.add";
  LLVMTypeRef type = LLVMTypeOf(vector);
  return emit_call(emitter,
                   LLVMGetIntrinsicDeclaration(emitter->module,
                                               LLVMLookupIntrinsicID(name, strlen(name)), &type, 1),
                   &vector, "total");
}

static void emit_return(const Lanes *lanes, const LLVMValueRef *carried) {
  g_autoptr(GPtrArray) results = g_ptr_array_new();
  emit_start_block(lanes->emitter, lanes->give_up);
  for (const LaneVariable *variable = lanes->plan->variables; variable; variable = variable->next) {
    LLVMValueRef value = carried[variable->variable.slot];
    if (is_result(variable))
      g_ptr_array_add(results, variable->is_reduction ? add_lanes(lanes->emitter, value) : value);
  }
  LLVMBuildAggregateRet(lanes->emitter->builder, (LLVMValueRef *)results->pdata, results->len);
}

// Returns what is carried into the first vector of iterations, by slot.
static LLVMValueRef *take_arguments(const Lanes *lanes) {
  const Emitter *emitter = lanes->emitter;
  LLVMValueRef *carried = g_new0(LLVMValueRef, (gsize)lanes->plan->variable_count);
  LLVMValueRef argument = LLVMGetFirstParam(emitter->current.function);
  LLVMSetValueName2(argument, "count", strlen("count"));
  for (const LaneVariable *variable = lanes->plan->variables; variable; variable = variable->next) {
    if (!variable->outer)
      continue;
    LLVMValueRef *value = &carried[variable->variable.slot];
    *value = argument = LLVMGetNextParam(argument);
    LLVMSetValueName2(argument, variable->variable.name, strlen(variable->variable.name));
    if (variable->is_reduction)
      *value = LLVMBuildInsertElement(emitter->builder, *lanes_value_of(lanes, variable), argument,
                                      emit_word(emitter, 0), "shares");
    *lanes_value_of(lanes, variable) = unpack(lanes, variable, *value);
  }
  return carried;
}

static void emit_vector_iterations(Lanes *lanes, LLVMValueRef *carried, LLVMValueRef count) {
  Emitter *emitter = lanes->emitter;
  const LanePlan *plan = lanes->plan;
  LLVMBuilderRef builder = emitter->builder;
  count = LLVMBuildZExtOrBitCast(
      builder, LLVMBuildAnd(builder, count, emit_word(emitter, -VECTOR_LANES), "whole"),
      emitter->offset, "widened");
  LLVMValueRef end = plan->is_upward ? count : LLVMBuildNeg(builder, count, "end");
  LLVMBasicBlockRef blocks[] = {LLVMGetInsertBlock(builder), NULL};
  LLVMBasicBlockRef head = emit_new_block(emitter, "vector.test");
  LLVMBasicBlockRef body = emit_new_block(emitter, "vector.body");
  lanes->give_up = emit_new_block(emitter, "vector.end");
  LLVMValueRef *phis = lanes_open_loop(lanes, head, carried);
  LLVMValueRef offset = LLVMBuildPhi(builder, emitter->offset, "offset");
  LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntNE, offset, end, "more"), body,
                  lanes->give_up);

  emit_start_block(emitter, body);
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    if (is_result(variable))
      *lanes_value_of(lanes, variable) = unpack(lanes, variable, carried[variable->variable.slot]);
  lanes_load_streams(lanes, offset);
  lanes_run(lanes, plan->statements);
  lanes_store_streams(lanes, offset);
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next)
    if (is_result(variable))
      carried[variable->variable.slot] = pack(lanes, variable);

  LLVMValueRef stride = LLVMConstInt(
      emitter->offset, (uint64_t)(plan->is_upward ? VECTOR_LANES : -VECTOR_LANES), true);
  LLVMValueRef offsets[] = {LLVMConstNull(emitter->offset),
                            LLVMBuildAdd(builder, offset, stride, "offset")};
  blocks[1] = LLVMGetInsertBlock(builder);
  LLVMAddIncoming(offset, offsets, blocks, 2);
  lanes_close_loop(lanes, head, phis, carried);
}

static void emit_kernel_body(Emitter *emitter, const LanePlan *plan) {
  g_auto(Lanes) lanes = lanes_new(emitter, plan);
  g_autofree LLVMValueRef *carried = take_arguments(&lanes);
  LLVMValueRef count = lanes_start_streams(&lanes, LLVMGetFirstParam(emitter->current.function));
  LLVMBasicBlockRef ready = LLVMGetInsertBlock(emitter->builder);
  emit_return(&lanes, carried);
  LLVMPositionBuilderAtEnd(emitter->builder, ready);
  emit_vector_iterations(&lanes, carried, count);
  emit_return(&lanes, carried);
}

static LLVMTypeRef kernel_type(const Emitter *emitter, const LanePlan *plan) {
  g_autoptr(GPtrArray) formals = g_ptr_array_new();
  g_autoptr(GPtrArray) results = g_ptr_array_new();
  g_ptr_array_add(formals, emitter->word);
  for (const LaneVariable *variable = plan->variables; variable; variable = variable->next) {
    if (variable->outer)
      g_ptr_array_add(formals, emit_type(emitter, variable->variable.sort));
    if (is_result(variable))
      g_ptr_array_add(results, emit_type(emitter, variable->variable.sort));
  }
  return LLVMFunctionType(
      LLVMStructTypeInContext(emitter->context, (LLVMTypeRef *)results->pdata, results->len, false),
      (LLVMTypeRef *)formals->pdata, formals->len, false);
}

// The copies of a recursive routine share their kernels.
static LLVMValueRef kernel_for(Emitter *emitter, const UppStmt *loop, const LanePlan *plan) {
  const UppRoutine *routine = emitter->current.routine;
  g_autofree char *name =
      g_strdup_printf("vector.%s.%d.%d", routine->name, loop->position.line, loop->position.column);
  LLVMValueRef kernel = LLVMGetNamedFunction(emitter->module, name);
  if (kernel)
    return kernel;
  kernel = LLVMAddFunction(emitter->module, name, kernel_type(emitter, plan));
  LLVMSetLinkage(kernel, LLVMInternalLinkage);
  emit_function_attributes(emitter, kernel);
  LLVMAddTargetDependentFunctionAttr(kernel, "target-cpu", "x86-64");
  LLVMAddTargetDependentFunctionAttr(kernel, "tune-cpu", "generic");
  LLVMAddTargetDependentFunctionAttr(kernel, "target-features", "+avx2");

  Activation caller = emitter->current;
  LLVMBasicBlockRef place = LLVMGetInsertBlock(emitter->builder);
  g_autoptr(GPtrArray) failures = g_ptr_array_new();
  emitter->current = (Activation){.routine = routine, .function = kernel, .failures = failures};
  debug_start_function(emitter, name, loop->position.line);
  debug_set_line(emitter, loop->position.line);
  emit_start_block(emitter, emit_new_block(emitter, "entry"));
  emit_kernel_body(emitter, plan);
  emitter->current = caller;
  LLVMPositionBuilderAtEnd(emitter->builder, place);
  debug_set_line(emitter, loop->position.line);
  return kernel;
}

static void emit_kernel_call(Emitter *emitter, const UppStmt *loop, const LanePlan *plan,
                             LLVMValueRef count) {
  const LaneVariable *variables = plan->variables;
  g_autoptr(GPtrArray) arguments = g_ptr_array_new();
  g_ptr_array_add(arguments, count);
  for (const LaneVariable *variable = variables; variable; variable = variable->next)
    if (variable->outer)
      g_ptr_array_add(arguments, emit_variable(emitter, variable->outer));
  LLVMValueRef results = emit_call(emitter, kernel_for(emitter, loop, plan),
                                   (LLVMValueRef *)arguments->pdata, "results");
  unsigned index = 0;
  for (const LaneVariable *variable = variables; variable; variable = variable->next)
    if (is_result(variable))
      emit_assignment(
          emitter, variable->outer,
          LLVMBuildExtractValue(emitter->builder, results, index++, variable->variable.name));
}

// Runs some of the iterations, if it can, and jumps to `next`.
static void emit_attempt(Emitter *emitter, const UppStmt *loop, const LanePlan *plan,
                         LLVMBasicBlockRef next) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef counter = emit_variable(emitter, plan->counter->outer),
               bound = emit_expr(emitter, plan->bound);
  bool includes_bound = plan->test == OP_LESS_EQUAL || plan->test == OP_GREATER_EQUAL;
  LLVMValueRef gap = plan->is_upward ? LLVMBuildSub(builder, bound, counter, "gap")
                                     : LLVMBuildSub(builder, counter, bound, "gap");
  LLVMValueRef count = LLVMBuildAdd(builder, gap, emit_word(emitter, includes_bound), "count");
  LLVMValueRef tests[] = {
      emit_compare(emitter, LLVMIntSGE, count, emit_word(emitter, VECTOR_LANES), "is_long"),
      emit_operator(emitter, plan->test, counter, bound), emit_expr(emitter, loop->loop.condition),
      emit_runtime_call(emitter, "ppc_has_avx2", NULL, 0, NOWHERE, "has_avx2")};
  for (size_t i = 1; i < G_N_ELEMENTS(tests); i++)
    tests[0] = LLVMBuildAnd(builder, tests[0], tests[i], "is_worth_trying");
  LLVMBasicBlockRef call = emit_new_block(emitter, "vector.call");
  LLVMBuildCondBr(builder, tests[0], call, next);
  emit_start_block(emitter, call);
  emit_kernel_call(emitter, loop, plan, count);
  LLVMBuildBr(builder, next);
}

// Between attempts the plain loop runs twice as long each time, so failed ones cost little in all.
static void emit_retried_loop(Emitter *emitter, const UppStmt *stmt, const LanePlan *plan) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMBasicBlockRef sources[] = {LLVMGetInsertBlock(builder),
                                 emit_new_block(emitter, "while.next")};
  LLVMBasicBlockRef attempt = emit_new_block(emitter, "vector.attempt");
  LLVMBasicBlockRef after = emit_new_block(emitter, "vector.after");
  LLVMBasicBlockRef test = emit_new_block(emitter, "while.test");
  LLVMBasicBlockRef body = emit_new_block(emitter, "while.body");
  LLVMBasicBlockRef end = emit_new_block(emitter, "while.end");
  LLVMBuildBr(builder, attempt);
  emit_start_block(emitter, attempt);
  LLVMValueRef patience = LLVMBuildPhi(builder, emitter->word, "patience");
  emit_attempt(emitter, stmt, plan, after);
  emit_start_block(emitter, after);
  LLVMValueRef doubled = LLVMBuildAdd(builder, patience, patience, "doubled");
  LLVMAddIncoming(patience, (LLVMValueRef[]){emit_word(emitter, VECTOR_LANES), doubled}, sources,
                  2);
  LLVMBuildBr(builder, test);

  emit_start_block(emitter, test);
  LLVMValueRef wait = LLVMBuildPhi(builder, emitter->word, "wait");
  emit_condition(emitter, stmt->loop.condition, body, end);
  emit_arm(emitter, body, stmt->loop.body, sources[1]);
  emit_start_block(emitter, sources[1]);
  LLVMValueRef left = LLVMBuildSub(builder, wait, emit_word(emitter, 1), "left");
  sources[0] = after;
  LLVMAddIncoming(wait, (LLVMValueRef[]){patience, left}, sources, 2);
  LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, left, "waits"), test, attempt);
  emit_start_block(emitter, end);
}

bool lanes_emit_loop(Emitter *emitter, UppStmt *loop) {
  const LanePlan *plan =
      plan_loop(emitter->arena, emitter->facts, loop, HOT_DEPTH, &(const char *){NULL});
  if (!plan)
    return false;
  if (plan->is_worth_retrying) {
    emit_retried_loop(emitter, loop, plan);
    return true;
  }
  LLVMBasicBlockRef rest = emit_new_block(emitter, "vector.after");
  emit_attempt(emitter, loop, plan, rest);
  emit_start_block(emitter, rest);
  return false;
}
