// The PP interpreter: the definition of the language, written to be read. It shares nothing with
// the lowering to UPP. Input, output, arrays and error messages are the runtime's.
#include "frontend/pp/interpret.h"

#include "frontend/support/big_stack.h"
#include "frontend/support/calls.h"
#include "runtime/runtime.h"

#include <alloca.h>
#include <string.h>

// Each kind of node has a function of its own, so that the switches only jump, and save nothing.
#define NOINLINE __attribute__((noinline))

// The program is checked, so each use knows which member holds. A boolean is the integer 0 or 1.
typedef union {
  int32_t integer;
  void *array;
} Value;

typedef struct {
  Value *globals;
  const char *file;
  const char *stack_limit;
  const PpProgram *program;
  const PpWatcher *watcher;
  void *context;
  Calls calls;
  Range risk; // of what may fail next
} Run;

// Variables live on the C stack, where the runtime's collector finds the arrays that they hold.
typedef struct {
  Run *run;
  Call call;
  Value locals[];
} Frame;

static Value evaluate_binary(Frame *frame, const PpExpr *expr);
static Value load_element(Frame *frame, const PpExpr *element);
static Value evaluate_compound(Frame *frame, const PpExpr *expr);
static void execute(Frame *frame, const PpStmt *stmt);

static Value integer(int32_t value) {
  Value result = {.array = NULL};
  result.integer = value;
  return result;
}

static inline bool watched(const Frame *frame, const PpStmt *stmt, bool holds) {
  const Run *run = frame->run;
  if (__builtin_expect(run->watcher != NULL, false) &&
      !run->watcher->tests(run->context, stmt, holds))
    ppc_fail_stack();
  return holds;
}

static Value *variable(Frame *frame, const PpExpr *name) {
  const PpVariable *declaration = name->variable.declaration;
  return (declaration->is_global ? frame->run->globals : frame->locals) + declaration->slot;
}

// The commonest nodes skip the switch, and leaves are not even worth a call.
static inline Value evaluate(Frame *frame, const PpExpr *expr) {
  if (expr->kind == PP_VARIABLE)
    return *variable(frame, expr);
  if (expr->kind == PP_NUMBER)
    return integer(expr->number.value);
  if (expr->kind == PP_BINARY)
    return evaluate_binary(frame, expr);
  return expr->kind == PP_INDEX ? load_element(frame, expr) : evaluate_compound(frame, expr);
}

static inline void initialise(Value *slots, const PpVariable *variables) {
  for (; variables; variables = variables->next)
    slots[variables->slot] =
        pp_type_is_array(variables->type) ? (Value){.array = PPC_NIL} : integer(0);
}

// Notes what may fail next, and returns its line.
static int risk(Frame *frame, Position position, Range range) {
  frame->call.position = position;
  frame->run->risk = range;
  return position.line;
}

static void check_index(Frame *frame, const PpExpr *element, void *array, int32_t index) {
  if (index < 0 || index >= ppc_length(array))
    ppc_fail_index(array, index, frame->run->file, risk(frame, element->position, element->range));
}

static bool takes_one_byte(const PpExpr *element) {
  return element->type.base == PP_TYPE_BOOLEAN || pp_element_is_byte(element);
}

NOINLINE static Value load_element(Frame *frame, const PpExpr *element) {
  void *array = evaluate(frame, element->element.array).array;
  int32_t index = evaluate(frame, element->element.index).integer;
  check_index(frame, element, array, index);
  if (pp_type_is_array(element->type))
    return (Value){.array = ((void **)array)[index]};
  return integer(takes_one_byte(element) ? ((uint8_t *)array)[index] : ((int32_t *)array)[index]);
}

// With no `source`, the value is the next integer of the input.
static inline Value obtain(Frame *frame, const PpExpr *source, const PpCall *reading) {
  if (source)
    return evaluate(frame, source);
  Range name = reading->name.range; // NOLINT(*NullDereference): one of the two is given
  return integer(ppc_read_integer(frame->run->file, risk(frame, name.begin, name)));
}

NOINLINE static void assign_element(Frame *frame, const PpExpr *element, const PpExpr *source,
                                    const PpCall *reading) {
  void *array = evaluate(frame, element->element.array).array;
  int32_t index = evaluate(frame, element->element.index).integer;
  Value value = obtain(frame, source, reading);
  check_index(frame, element, array, index);
  if (pp_type_is_array(element->type))
    ((void **)array)[index] = value.array;
  else if (takes_one_byte(element))
    ((uint8_t *)array)[index] = (uint8_t)value.integer;
  else
    ((int32_t *)array)[index] = value.integer;
}

static inline void assign(Frame *frame, const PpExpr *target, const PpExpr *source,
                          const PpCall *reading) {
  if (target->kind == PP_VARIABLE)
    *variable(frame, target) = obtain(frame, source, reading);
  else
    assign_element(frame, target, source, reading);
}

static void *new_array(Frame *frame, const PpExpr *expr, int32_t length, PpcElement element) {
  if (frame->run->watcher && !frame->run->watcher->allocates(frame->run->context, length))
    ppc_fail_stack();
  return ppc_alloc(length, element, frame->run->file, risk(frame, expr->position, expr->range));
}

NOINLINE static Value allocate(Frame *frame, const PpExpr *expr) {
  PpType type = expr->allocation.element_type;
  PpcElement element = pp_type_is_array(type)         ? PPC_ARRAYS
                       : type.base == PP_TYPE_BOOLEAN ? PPC_BOOLEANS
                       : type.base == PP_TYPE_BYTE    ? PPC_BYTES
                                                      : PPC_INTEGERS;
  int32_t length = evaluate(frame, expr->allocation.length).integer;
  return (Value){.array = new_array(frame, expr, length, element)};
}

NOINLINE static Value allocate_string(Frame *frame, const PpExpr *expr) {
  void *array = new_array(frame, expr, (int32_t)strlen(expr->string), PPC_BYTES);
  ppc_copy_text(array, expr->string);
  return (Value){.array = array};
}

NOINLINE static Value call_external(const Frame *frame, const PpRoutine *routine) {
  int32_t *arguments = alloca(((size_t)routine->formal_count + 1) * sizeof(int32_t)), result = 0;
  for (int i = 0; i < routine->formal_count; i++)
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the call has set each formal.
    arguments[i] = frame->locals[i].integer;
  if (!frame->run->watcher->calls_external(frame->run->context, routine, arguments, &result))
    ppc_fail_stack();
  return integer(result);
}

NOINLINE static Value call_routine(Frame *caller, const PpCall *call) {
  const PpRoutine *routine = call->routine;
  Frame *frame = alloca(sizeof(Frame) + (size_t)routine->slot_count * sizeof(Value));
  frame->run = caller->run;
  Value *formal = frame->locals;
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    *formal++ = evaluate(caller, argument);
  if (!routine->body)
    return call_external(frame, routine);
  initialise(frame->locals, routine->result);
  initialise(frame->locals, routine->locals);
  caller->call.position = call->name.range.begin;
  frame->call = (Call){routine->name.text, .caller = &caller->call};
  frame->run->calls.innermost = &frame->call;
  if ((const char *)__builtin_frame_address(0) < frame->run->stack_limit)
    ppc_fail_stack();
  watched(frame, routine->body, true);
  execute(frame, routine->body);
  frame->run->calls.innermost = &caller->call;
  return routine->result ? frame->locals[routine->result->slot] : integer(0);
}

static void write_text(const char *text) {
  ppc_write_text(text, (int32_t)strlen(text));
}

static void write_bytes(const void *array) {
  ppc_write_text(array, ppc_length(array));
}

static void write_integer(const Run *run, int32_t value) {
  if (run->watcher)
    run->watcher->writes_integer(run->context);
  ppc_write_integer(value);
}

static void write_values(Frame *frame, const PpExpr *arguments) {
  for (const PpExpr *argument = arguments; argument; argument = argument->next) {
    if (argument->kind == PP_STRING)
      write_text(argument->string);
    else if (pp_type_is_array(argument->type))
      write_bytes(evaluate(frame, argument).array);
    else if (argument->type.base == PP_TYPE_BOOLEAN)
      write_text(evaluate(frame, argument).integer ? "true" : "false");
    else
      write_integer(frame->run, evaluate(frame, argument).integer);
  }
}

NOINLINE static Value call_builtin(Frame *frame, const PpCall *call) {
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
      return obtain(frame, NULL, call);
    for (const PpExpr *target = call->arguments; target; target = target->next)
      assign(frame, target, NULL, call);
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

static Value call(Frame *frame, const PpCall *call) {
  return call->routine ? call_routine(frame, call) : call_builtin(frame, call);
}

NOINLINE static Value evaluate_binary(Frame *frame, const PpExpr *expr) {
  Operator op = expr->binary.op;
  int32_t left = evaluate(frame, expr->binary.left).integer;
  if (operator_is_logical(op) && left == (op == OP_OR))
    return integer(left);
  int32_t right = evaluate(frame, expr->binary.right).integer;
  if (operator_is_division(op) && right == 0)
    ppc_fail_division(left, frame->run->file, risk(frame, expr->position, expr->range));
  if (frame->run->watcher && op <= OP_MULTIPLY)
    frame->run->watcher->computes(frame->run->context, op == OP_MULTIPLY ? (int64_t)left * right
                                                       : op == OP_ADD    ? (int64_t)left + right
                                                                         : (int64_t)left - right);
  return integer(operator_apply(op, left, right));
}

NOINLINE static Value evaluate_unary(Frame *frame, const PpExpr *expr) {
  int32_t operand = evaluate(frame, expr->operand).integer;
  return integer(expr->kind == PP_NOT ? !operand : operator_apply(OP_SUBTRACT, 0, operand));
}

static Value evaluate_compound(Frame *frame, const PpExpr *expr) {
  switch (expr->kind) {
  case PP_TRUTH:
    return integer(expr->truth);
  case PP_NEGATE:
  case PP_NOT:
    return evaluate_unary(frame, expr);
  case PP_BINARY:
    return evaluate_binary(frame, expr);
  case PP_CALL:
    return call(frame, expr->call);
  case PP_INDEX:
    return load_element(frame, expr);
  case PP_NEW:
    return allocate(frame, expr);
  case PP_STRING:
    return allocate_string(frame, expr);
  case PP_NUMBER:
  case PP_VARIABLE:
  case PP_INVALID:
    break;
  }
  __builtin_unreachable();
}

// The count is kept apart from the variable, which a routine called from the body might change.
NOINLINE static void execute_for(Frame *frame, const PpStmt *stmt) {
  int64_t first = evaluate(frame, stmt->count.first).integer;
  int64_t last = evaluate(frame, stmt->count.last).integer;
  int step = stmt->count.step;
  for (int64_t count = first; watched(frame, stmt, step > 0 ? count <= last : count >= last);
       count += step) {
    *variable(frame, stmt->count.counter) = integer((int32_t)count);
    execute(frame, stmt->count.body);
  }
}

static void execute(Frame *frame, const PpStmt *stmt) {
  switch (stmt->kind) {
  case PP_BLOCK:
    for (const PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
      execute(frame, inner);
    break;
  case PP_CALL_STATEMENT:
    call(frame, stmt->call);
    break;
  case PP_ASSIGN:
    assign(frame, stmt->assign.target, stmt->assign.value, NULL);
    break;
  case PP_IF:
    if (watched(frame, stmt, evaluate(frame, stmt->branch.condition).integer))
      execute(frame, stmt->branch.then);
    else if (stmt->branch.otherwise)
      execute(frame, stmt->branch.otherwise);
    break;
  case PP_WHILE:
    while (watched(frame, stmt, evaluate(frame, stmt->loop.condition).integer))
      execute(frame, stmt->loop.body);
    break;
  case PP_REPEAT:
    do
      execute(frame, stmt->loop.body);
    while (!watched(frame, stmt, evaluate(frame, stmt->loop.condition).integer));
    break;
  case PP_FOR:
    execute_for(frame, stmt);
    break;
  }
}

static void run_program(void *argument) {
  Run *run = argument;
  run->globals = alloca((size_t)run->program->global_count * sizeof(Value));
  initialise(run->globals, run->program->globals);
  Frame frame = {.run = run};
  run->calls.innermost = &frame.call;
  execute(&frame, run->program->main->body);
  run->calls.innermost = NULL;
  run->globals = NULL;
}

static Range risk_at(const void *run, Position position) {
  (void)position;
  return ((const Run *)run)->risk;
}

int pp_interpret(const PpProgram *program, const PpcConsole *console, const PpWatcher *watcher) {
  Run run = {NULL,
             program->source->name,
             big_stack_recursion_limit(),
             program,
             watcher,
             .context = console ? console->context : NULL};
  run.calls = (Calls){program->source, NULL, risk_at, &run};
  calls_explain_errors(watcher ? NULL : &run.calls);
  int status = ppc_interpreter_run(console, run_program, &run);
  calls_explain_errors(NULL);
  return status;
}
