// The UPP interpreter. Addresses are computed as on the target, then mapped to the host's arrays.
#include "irgen/upp/interpret.h"

#include "frontend/big_stack.h"

#include <alloca.h>
#include <string.h>

// An integer is kept widened, which is how an index is used.
typedef union {
  int64_t integer;
  void *address;
} Value;

typedef struct {
  const char *file;
  const char *stack_limit;
  UppMachine machine;
} Run;

// Variables live on the C stack, where the runtime's collector finds the arrays that they hold.
typedef struct {
  Value *variables[2]; // locals, then globals
  const Run *run;
} Frame;

static inline Value evaluate_compound(const Frame *frame, const UppExpr *expr);
static inline void execute(const Frame *frame, const UppStmt *stmt);

static Value integer(int64_t value) {
  return (Value){.integer = value};
}

static Value *variable(const Frame *frame, const UppVariable *declaration) {
  return frame->variables[declaration->is_global] + declaration->slot;
}

static Value constant(UppSort sort, int32_t value) {
  return sort == UPP_ADDRESS ? (Value){.address = PPC_NIL} : integer(value);
}

// Half of all nodes are leaves, which are not worth a call.
static inline Value evaluate(const Frame *frame, const UppExpr *expr) {
  if (expr->kind == UPP_VARIABLE)
    return *variable(frame, expr->variable);
  if (expr->kind == UPP_CONSTANT)
    return constant(expr->sort, expr->constant);
  return evaluate_compound(frame, expr);
}

static inline int32_t evaluate_word(const Frame *frame, const UppExpr *expr) {
  return (int32_t)evaluate(frame, expr).integer;
}

typedef struct {
  void *array;
  int64_t index; // without the displacement
} Operands;

static inline Operands evaluate_operands(const Frame *frame, const UppAccess *access) {
  Operands operands = {.array = evaluate(frame, access->array).address};
  operands.index = access->index ? evaluate(frame, access->index).integer : 0;
  return operands;
}

static bool is_in_range(const void *array, int64_t index) {
  return index >= 0 && index < ppc_length(array);
}

// Makes the access's check, and returns the number of the element that its address falls on.
static inline int64_t locate(const Frame *frame, const UppAccess *access, Operands operands,
                             int line) {
  const Run *run = frame->run;
  if (access->is_checked) {
    int32_t index = wrap32(operands.index + (access->displacement >> access->shift));
    if (!is_in_range(operands.array, index))
      ppc_fail_index(operands.array, index, run->file, line);
  }
  int64_t offset = operands.index * (1 << access->shift) + access->displacement;
  if (run->machine.address_size == 4)
    offset = wrap32(offset);
  int64_t element = offset >> upp_sort_shift(run->machine, upp_class_sort(access->class));
  if (!is_in_range(operands.array, element))
    ppc_fail("unchecked access to element %d, outside an allocation of %d", wrap32(element),
             ppc_length(operands.array), run->file, line);
  return element;
}

static Value load(const Frame *frame, const UppExpr *expr) {
  Operands operands = evaluate_operands(frame, &expr->access);
  if (expr->access.class == UPP_CLASS_LENGTH)
    return integer(ppc_length(operands.array));
  int64_t element = locate(frame, &expr->access, operands, expr->position.line);
  if (expr->sort == UPP_ADDRESS)
    return (Value){.address = ((void **)operands.array)[element]};
  return integer(expr->sort == UPP_FLAG ? ((bool *)operands.array)[element]
                                        : ((int32_t *)operands.array)[element]);
}

static void store(const Frame *frame, const UppStmt *stmt) {
  Operands operands = evaluate_operands(frame, &stmt->store.access);
  Value value = evaluate(frame, stmt->store.value);
  int64_t element = locate(frame, &stmt->store.access, operands, stmt->position.line);
  UppSort sort = stmt->store.value->sort;
  if (sort == UPP_ADDRESS)
    ((void **)operands.array)[element] = value.address;
  else if (sort == UPP_FLAG)
    ((bool *)operands.array)[element] = value.integer;
  else
    ((int32_t *)operands.array)[element] = (int32_t)value.integer;
}

static Value call(const Frame *caller, const UppExpr *expr) {
  const UppRoutine *routine = expr->call.routine;
  Value *locals = alloca((size_t)routine->variable_count * sizeof(Value));
  if ((const char *)__builtin_frame_address(0) < caller->run->stack_limit)
    ppc_fail_stack();
  for (int i = 0; i < routine->formal_count; i++)
    locals[i] = evaluate(caller, expr->call.arguments[i]);
  execute(&(Frame){{locals, caller->variables[1]}, caller->run}, routine->body);
  return routine->result ? locals[routine->result->slot] : integer(0);
}

static Value run_primitive(const Frame *frame, const UppExpr *expr) {
  const UppExpr *argument = expr->primitive.argument;
  switch (expr->primitive.kind) {
  case UPP_WRITE:
    ppc_write_integer(evaluate_word(frame, argument));
    break;
  case UPP_WRITELN:
    ppc_writeln_integer(evaluate_word(frame, argument));
    break;
  case UPP_WRITE_CHAR:
    ppc_write_char(evaluate_word(frame, argument));
    break;
  case UPP_WRITE_TEXT:
    ppc_write_text(expr->primitive.text, (int32_t)strlen(expr->primitive.text));
    break;
  case UPP_READLN:
    return integer(ppc_read_integer(frame->run->file, expr->position.line));
  case UPP_READ_CHAR:
    return integer(ppc_read_char());
  }
  return integer(0);
}

static Value evaluate_binary(const Frame *frame, const UppExpr *expr) {
  Operator op = expr->binary.op;
  int32_t left = evaluate_word(frame, expr->binary.left);
  if (operator_is_logical(op) && left == (op == OP_OR))
    return integer(left);
  int32_t right = evaluate_word(frame, expr->binary.right);
  if (operator_is_division(op) && right == 0)
    ppc_fail_division(left, frame->run->file, expr->position.line);
  return integer(operator_apply(op, left, right));
}

static Value evaluate_linear(const Frame *frame, const UppExpr *expr) {
  return integer(evaluate(frame, expr->linear.base).integer +
                 evaluate(frame, expr->linear.stride).integer *
                     evaluate(frame, expr->linear.counter).integer);
}

static Value evaluate_valid(const Frame *frame, const UppExpr *expr) {
  Operands operands = evaluate_operands(frame, &expr->access);
  return integer(is_in_range(operands.array, operands.index + upp_index_offset(&expr->access)));
}

static Value evaluate_unary(const Frame *frame, const UppExpr *expr) {
  return integer(upp_unary_apply(expr->unary.op, expr->unary.constant,
                                 evaluate_word(frame, expr->unary.operand)));
}

static Value allocate(const Frame *frame, const UppExpr *expr) {
  return (Value){.address = ppc_alloc(evaluate_word(frame, expr->alloc.length),
                                      upp_sort_element(expr->alloc.element), frame->run->file,
                                      expr->position.line)};
}

// A table gives each place that evaluates a jump of its own, which the processor learns to predict.
static inline Value evaluate_compound(const Frame *frame, const UppExpr *expr) {
  static Value (*const EVALUATORS[])(const Frame *,
                                     const UppExpr *) = {[UPP_UNARY] = evaluate_unary,
                                                         [UPP_BINARY] = evaluate_binary,
                                                         [UPP_LOAD] = load,
                                                         [UPP_ALLOC] = allocate,
                                                         [UPP_CALL] = call,
                                                         [UPP_PRIMITIVE] = run_primitive,
                                                         [UPP_LINEAR] = evaluate_linear,
                                                         [UPP_VALID] = evaluate_valid};
  return EVALUATORS[expr->kind](frame, expr);
}

static void execute_block(const Frame *frame, const UppStmt *stmt) {
  for (int i = 0; i < stmt->block.count; i++)
    execute(frame, stmt->block.statements[i]);
}

static void perform(const Frame *frame, const UppStmt *stmt) {
  evaluate_compound(frame, stmt->action);
}

static void execute_if(const Frame *frame, const UppStmt *stmt) {
  if (evaluate_word(frame, stmt->branch.condition))
    execute(frame, stmt->branch.then);
  else
    execute(frame, stmt->branch.otherwise);
}

static void execute_while(const Frame *frame, const UppStmt *stmt) {
  while (evaluate_word(frame, stmt->loop.condition))
    execute(frame, stmt->loop.body);
}

static inline void execute(const Frame *frame, const UppStmt *stmt) {
  static void (*const EXECUTORS[])(const Frame *, const UppStmt *) = {[UPP_BLOCK] = execute_block,
                                                                      [UPP_PERFORM] = perform,
                                                                      [UPP_STORE] = store,
                                                                      [UPP_IF] = execute_if,
                                                                      [UPP_WHILE] = execute_while};
  if (stmt->kind == UPP_ASSIGN)
    *variable(frame, stmt->assign.variable) = evaluate(frame, stmt->assign.value);
  else
    EXECUTORS[stmt->kind](frame, stmt);
}

static void run_program(void *argument) {
  const UppProgram *program = argument;
  Run run = {program->source->name, big_stack_recursion_limit(), program->machine};
  Value *locals = alloca((size_t)program->main->variable_count * sizeof(Value));
  Value *globals = alloca((size_t)program->global_count * sizeof(Value));
  for (const UppVariable *global = program->globals; global; global = global->next)
    globals[global->slot] = constant(global->sort, global->initial_value);
  execute(&(Frame){{locals, globals}, &run}, program->main->body);
}

int upp_interpret(const UppProgram *program, const PpcConsole *console) {
  return ppc_interpreter_run(console, run_program, (void *)program);
}
