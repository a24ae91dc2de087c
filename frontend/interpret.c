// The PP interpreter: the definition of the language, written to be read. It shares nothing with
// the lowering to UPP. Input, output, arrays and error messages are the runtime's.
#include "frontend/interpret.h"

#include "frontend/big_stack.h"
#include "runtime/runtime.h"

#include <alloca.h>
#include <string.h>

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

// The program is checked, so each use knows which member holds. A boolean is the integer 0 or 1.
typedef union {
  int32_t integer;
  void *array;
} Value;

typedef struct {
  Value *globals;
  const char *file;
  const char *stack_limit;
} Run;

// Variables live on the C stack, where the runtime's collector finds the arrays that they hold.
typedef struct {
  const Run *run;
  Value locals[];
} Frame;

static inline Value evaluate_compound(Frame *frame, const PpExpr *expr);
static inline void execute(Frame *frame, const PpStmt *stmt);

static Value integer(int32_t value) {
  Value result = {.array = NULL};
  result.integer = value;
  return result;
}

static Value *variable(Frame *frame, const PpExpr *name) {
  const PpVariable *declaration = name->variable.declaration;
  return (declaration->is_global ? frame->run->globals : frame->locals) + declaration->slot;
}

// Half of all nodes are leaves, which are not worth a call.
static inline Value evaluate(Frame *frame, const PpExpr *expr) {
  if (expr->kind == PP_VARIABLE)
    return *variable(frame, expr);
  if (expr->kind == PP_NUMBER)
    return integer(expr->number.value);
  return evaluate_compound(frame, expr);
}

static inline void initialise(Value *slots, const PpVariable *variables) {
  for (; variables; variables = variables->next)
    slots[variables->slot] =
        pp_type_is_array(variables->type) ? (Value){.array = PPC_NIL} : integer(0);
}

static void check_index(Frame *frame, const PpExpr *element, void *array, int32_t index) {
  if (index < 0 || index >= ppc_length(array))
    ppc_fail_index(array, index, frame->run->file, element->position.line);
}

static Value load_element(Frame *frame, const PpExpr *element) {
  void *array = evaluate(frame, element->element.array).array;
  int32_t index = evaluate(frame, element->element.index).integer;
  check_index(frame, element, array, index);
  if (pp_type_is_array(element->type))
    return (Value){.array = ((void **)array)[index]};
  return integer(element->type.base == PP_TYPE_BOOLEAN ? ((bool *)array)[index]
                                                       : ((int32_t *)array)[index]);
}

// With no `source`, the value is the next integer of the input.
static inline Value obtain(Frame *frame, const PpExpr *source, int line) {
  return source ? evaluate(frame, source) : integer(ppc_read_integer(frame->run->file, line));
}

static void assign_element(Frame *frame, const PpExpr *element, const PpExpr *source, int line) {
  void *array = evaluate(frame, element->element.array).array;
  int32_t index = evaluate(frame, element->element.index).integer;
  Value value = obtain(frame, source, line);
  check_index(frame, element, array, index);
  if (pp_type_is_array(element->type))
    ((void **)array)[index] = value.array;
  else if (element->type.base == PP_TYPE_BOOLEAN)
    ((bool *)array)[index] = value.integer;
  else
    ((int32_t *)array)[index] = value.integer;
}

static inline void assign(Frame *frame, const PpExpr *target, const PpExpr *source, int line) {
  if (target->kind == PP_VARIABLE)
    *variable(frame, target) = obtain(frame, source, line);
  else
    assign_element(frame, target, source, line);
}

static Value allocate(Frame *frame, const PpExpr *expr) {
  PpType type = expr->allocation.element_type;
  PpcElement element = pp_type_is_array(type)         ? PPC_ARRAYS
                       : type.base == PP_TYPE_BOOLEAN ? PPC_BOOLEANS
                                                      : PPC_INTEGERS;
  int32_t length = evaluate(frame, expr->allocation.length).integer;
  return (Value){.array = ppc_alloc(length, element, frame->run->file, expr->position.line)};
}

ALWAYS_INLINE Value call_routine(Frame *caller, const PpCall *call) {
  const PpRoutine *routine = call->routine;
  Frame *frame = alloca(sizeof(Frame) + (size_t)routine->slot_count * sizeof(Value));
  frame->run = caller->run;
  if ((const char *)__builtin_frame_address(0) < frame->run->stack_limit)
    ppc_fail_stack();
  Value *formal = frame->locals;
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    *formal++ = evaluate(caller, argument);
  initialise(frame->locals, routine->result);
  initialise(frame->locals, routine->locals);
  execute(frame, routine->body);
  return routine->result ? frame->locals[routine->result->slot] : integer(0);
}

static void write_text(const char *text) {
  ppc_write_text(text, (int32_t)strlen(text));
}

static void write_values(Frame *frame, const PpExpr *arguments) {
  for (const PpExpr *argument = arguments; argument; argument = argument->next) {
    if (argument->kind == PP_STRING)
      write_text(argument->string);
    else if (argument->type.base == PP_TYPE_BOOLEAN)
      write_text(evaluate(frame, argument).integer ? "true" : "false");
    else
      ppc_write_integer(evaluate(frame, argument).integer);
  }
}

static Value call_builtin(Frame *frame, const PpCall *call) {
  int line = call->name.range.begin.line;
  switch (call->callee) {
  case PP_CALL_WRITE:
    write_values(frame, call->arguments);
    break;
  case PP_CALL_WRITELN:
    write_values(frame, call->arguments);
    ppc_write_char('\n');
    break;
  case PP_CALL_WRITECHAR:
    ppc_write_char(evaluate(frame, call->arguments).integer);
    break;
  case PP_CALL_READLN:
    if (!call->arguments)
      return obtain(frame, NULL, line);
    for (const PpExpr *target = call->arguments; target; target = target->next)
      assign(frame, target, NULL, line);
    break;
  case PP_CALL_READCHAR:
    return integer(ppc_read_char());
  case PP_CALL_LENGTH:
    return integer(ppc_length(evaluate(frame, call->arguments).array));
  case PP_CALL_ROUTINE:
    __builtin_unreachable();
  }
  return integer(0);
}

ALWAYS_INLINE Value call(Frame *frame, const PpCall *call) {
  return call->routine ? call_routine(frame, call) : call_builtin(frame, call);
}

ALWAYS_INLINE Value apply(Frame *frame, const PpExpr *expr, Operator op) {
  int32_t left = evaluate(frame, expr->binary.left).integer;
  if (operator_is_logical(op) && left == (op == OP_OR))
    return integer(left);
  int32_t right = evaluate(frame, expr->binary.right).integer;
  if (operator_is_division(op) && right == 0)
    ppc_fail_division(left, frame->run->file, expr->position.line);
  return integer(operator_apply(op, left, right));
}

// The commonest operators get a copy of `apply` with no test left in it.
static Value evaluate_binary(Frame *frame, const PpExpr *expr) {
  Operator op = expr->binary.op;
  if (op == OP_ADD)
    return apply(frame, expr, OP_ADD);
  return op == OP_SUBTRACT ? apply(frame, expr, OP_SUBTRACT) : apply(frame, expr, op);
}

static Value evaluate_truth(Frame *frame, const PpExpr *expr) {
  (void)frame;
  return integer(expr->truth);
}

static Value evaluate_negation(Frame *frame, const PpExpr *expr) {
  return integer(operator_apply(OP_SUBTRACT, 0, evaluate(frame, expr->operand).integer));
}

static Value evaluate_not(Frame *frame, const PpExpr *expr) {
  return integer(!evaluate(frame, expr->operand).integer);
}

static Value evaluate_call(Frame *frame, const PpExpr *expr) {
  return call(frame, expr->call);
}

// A table gives each place that evaluates a jump of its own, which the processor learns to predict.
static inline Value evaluate_compound(Frame *frame, const PpExpr *expr) {
  static Value (*const EVALUATORS[])(Frame *, const PpExpr *) = {
      [PP_TRUTH] = evaluate_truth, [PP_NEGATE] = evaluate_negation,
      [PP_NOT] = evaluate_not,     [PP_BINARY] = evaluate_binary,
      [PP_CALL] = evaluate_call,   [PP_INDEX] = load_element,
      [PP_NEW] = allocate};
  return EVALUATORS[expr->kind](frame, expr);
}

// The count is kept apart from the variable, which a routine called from the body might change.
static void execute_for(Frame *frame, const PpStmt *stmt) {
  int64_t first = evaluate(frame, stmt->count.first).integer;
  int64_t last = evaluate(frame, stmt->count.last).integer;
  int step = stmt->count.step;
  for (int64_t count = first; step > 0 ? count <= last : count >= last; count += step) {
    *variable(frame, stmt->count.counter) = integer((int32_t)count);
    execute(frame, stmt->count.body);
  }
}

static void execute_block(Frame *frame, const PpStmt *stmt) {
  for (const PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
    execute(frame, inner);
}

static void execute_call(Frame *frame, const PpStmt *stmt) {
  call(frame, stmt->call);
}

static void execute_if(Frame *frame, const PpStmt *stmt) {
  if (evaluate(frame, stmt->branch.condition).integer)
    execute(frame, stmt->branch.then);
  else if (stmt->branch.otherwise)
    execute(frame, stmt->branch.otherwise);
}

static void execute_while(Frame *frame, const PpStmt *stmt) {
  while (evaluate(frame, stmt->loop.condition).integer)
    execute(frame, stmt->loop.body);
}

static inline void execute(Frame *frame, const PpStmt *stmt) {
  static void (*const EXECUTORS[])(Frame *, const PpStmt *) = {[PP_BLOCK] = execute_block,
                                                               [PP_CALL_STATEMENT] = execute_call,
                                                               [PP_IF] = execute_if,
                                                               [PP_WHILE] = execute_while,
                                                               [PP_FOR] = execute_for};
  if (stmt->kind == PP_ASSIGN)
    assign(frame, stmt->assign.target, stmt->assign.value, 0);
  else
    EXECUTORS[stmt->kind](frame, stmt);
}

static void run_program(void *argument) {
  const PpProgram *program = argument;
  Run run = {alloca((size_t)program->global_count * sizeof(Value)), program->source->name,
             big_stack_recursion_limit()};
  initialise(run.globals, program->globals);
  execute(&(Frame){&run}, program->main->body);
}

int pp_interpret(const PpProgram *program, const PpcConsole *console) {
  return ppc_interpreter_run(console, run_program, (void *)program);
}
