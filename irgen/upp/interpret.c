// The UPP interpreter. Addresses are computed as on the target, then mapped to the host's arrays.
#include "irgen/upp/interpret.h"

#include "frontend/support/big_stack.h"
#include "frontend/support/calls.h"
#include "irgen/upp/flat_memory.h"
#include "irgen/upp/query.h"
#include "irgen/upp/scale.h"
#include "irgen/upp/walk.h"

#include <alloca.h>

// Each kind of node has a function of its own, so that the switches only jump, and save nothing.
#define NOINLINE __attribute__((noinline))

// An integer is kept widened, which is how an index is used.
typedef union {
  int64_t integer;
  void *address;
} Value;

typedef struct {
  const UppProgram *program;
  const char *file;
  const char *stack_limit;
  FlatMemory *memory; // for the course's dialect; else NULL
  Calls *calls;
  int64_t *steps_left; // or NULL
} Run;

// Variables live on the C stack, where the runtime's collector finds the arrays that they hold.
typedef struct {
  Value *variables[2]; // locals, then globals
  const Run *run;
} Frame;

static Value evaluate_binary(const Frame *frame, const UppExpr *expr);
static Value evaluate_compound(const Frame *frame, const UppExpr *expr);
static void execute(const Frame *frame, const UppStmt *stmt);

static Value integer(int64_t value) {
  return (Value){.integer = value};
}

// Notes what may fail next, and returns its line.
static int risk(const Run *run, Position position) {
  run->calls->innermost->position = position;
  return position.line;
}

static inline void take_step(const Run *run) {
  if (run->steps_left && --*run->steps_left < 0)
    ppc_fail_stack();
}

static Value *variable(const Frame *frame, const UppVariable *declaration) {
  return frame->variables[declaration->is_global] + declaration->slot;
}

static Value constant(UppSort sort, int32_t value) {
  return sort == UPP_ADDRESS ? (Value){.address = PPC_NIL} : integer(value);
}

// The commonest nodes skip the switch, and leaves are not even worth a call.
static inline Value evaluate(const Frame *frame, const UppExpr *expr) {
  if (expr->kind == UPP_VARIABLE)
    return *variable(frame, expr->variable);
  if (expr->kind == UPP_CONSTANT)
    return constant(expr->sort, expr->constant);
  return expr->kind == UPP_BINARY ? evaluate_binary(frame, expr) : evaluate_compound(frame, expr);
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
                             const Position *position) {
  const Run *run = frame->run;
  if (access->is_checked) {
    int32_t index = wrap32(operands.index + (access->displacement >> access->shift));
    if (!is_in_range(operands.array, index))
      ppc_fail_index(operands.array, index, run->file, risk(run, *position));
  }
  int64_t offset = operands.index * (1 << access->shift) + access->displacement;
  if (run->program->machine.address_size == 4)
    offset = wrap32(offset);
  int64_t element = offset >> upp_sort_shift(run->program->machine, access->element);
  if (!is_in_range(operands.array, element))
    ppc_fail("unchecked access to element %d, outside an allocation of %d", wrap32(element),
             ppc_length(operands.array), run->file, risk(run, *position));
  return element;
}

// In the course's dialect, the left operand of a sum usually tells which array is meant.
static FlatAddress evaluate_flat_address(const Frame *frame, const UppAccess *access) {
  const UppExpr *address = access->array->operand;
  bool is_sum = upp_is_binary(address, OP_ADD);
  int32_t base = evaluate_word(frame, is_sum ? address->binary.left : address);
  int32_t offset = is_sum ? evaluate_word(frame, address->binary.right) : 0;
  return (FlatAddress){base, operator_apply(OP_ADD, offset, access->displacement)};
}

NOINLINE static Value load_flat(const Frame *frame, const UppExpr *expr) {
  FlatAddress address = evaluate_flat_address(frame, &expr->access);
  return integer(*flat_memory_find(frame->run->memory, address, risk(frame->run, expr->position)));
}

NOINLINE static void store_flat(const Frame *frame, const UppStmt *stmt) {
  FlatAddress address = evaluate_flat_address(frame, &stmt->store.access);
  int32_t value = evaluate_word(frame, stmt->store.value);
  *flat_memory_find(frame->run->memory, address, risk(frame->run, stmt->position)) = value;
}

NOINLINE static Value load(const Frame *frame, const UppExpr *expr) {
  Operands operands = evaluate_operands(frame, &expr->access);
  int64_t element = locate(frame, &expr->access, operands, &expr->position);
  if (expr->sort == UPP_ADDRESS)
    return (Value){.address = ((void **)operands.array)[element]};
  return integer(expr->access.element == UPP_WORD ? ((int32_t *)operands.array)[element]
                                                  : ((uint8_t *)operands.array)[element]);
}

NOINLINE static void store(const Frame *frame, const UppStmt *stmt) {
  Operands operands = evaluate_operands(frame, &stmt->store.access);
  Value value = evaluate(frame, stmt->store.value);
  int64_t element = locate(frame, &stmt->store.access, operands, &stmt->position);
  UppSort sort = stmt->store.access.element;
  if (sort == UPP_ADDRESS)
    ((void **)operands.array)[element] = value.address;
  else if (sort != UPP_WORD)
    ((uint8_t *)operands.array)[element] = (uint8_t)value.integer;
  else
    ((int32_t *)operands.array)[element] = (int32_t)value.integer;
}

NOINLINE static Value call(const Frame *caller, const UppExpr *expr) {
  const UppRoutine *routine = expr->call.routine;
  Value *locals = alloca((size_t)routine->variable_count * sizeof(Value));
  for (int i = 0; i < routine->formal_count; i++)
    locals[i] = evaluate(caller, expr->call.arguments[i]);
  take_step(caller->run);
  Calls *calls = caller->run->calls;
  Call own = {routine->name, .caller = calls->innermost};
  own.caller->position = expr->position;
  calls->innermost = &own;
  if ((const char *)__builtin_frame_address(0) < caller->run->stack_limit)
    ppc_fail_stack();
  execute(&(Frame){{locals, caller->variables[1]}, caller->run}, routine->body);
  calls->innermost = own.caller;
  return routine->result ? locals[routine->result->slot] : integer(0);
}

NOINLINE static Value run_primitive(const Frame *frame, const UppExpr *expr) {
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
    return integer(ppc_read_integer(frame->run->file, risk(frame->run, expr->position)));
  case UPP_READ_CHAR:
    return integer(ppc_read_char());
  }
  return integer(0);
}

NOINLINE static Value evaluate_binary(const Frame *frame, const UppExpr *expr) {
  Operator op = expr->binary.op;
  int32_t left = evaluate_word(frame, expr->binary.left);
  if (operator_is_logical(op) && left == (op == OP_OR))
    return integer(left);
  int32_t right = evaluate_word(frame, expr->binary.right);
  if (operator_is_division(op) && right == 0)
    ppc_fail_division(left, frame->run->file, risk(frame->run, expr->position));
  return integer(operator_apply(op, left, right));
}

NOINLINE static Value evaluate_linear(const Frame *frame, const UppExpr *expr) {
  return integer(evaluate(frame, expr->linear.base).integer +
                 evaluate(frame, expr->linear.stride).integer *
                     evaluate(frame, expr->linear.counter).integer);
}

NOINLINE static Value evaluate_valid(const Frame *frame, const UppExpr *expr) {
  Operands operands = evaluate_operands(frame, &expr->access);
  return integer(is_in_range(operands.array, operands.index + upp_index_offset(&expr->access)));
}

NOINLINE static Value evaluate_unary(const Frame *frame, const UppExpr *expr) {
  return integer(upp_unary_apply(expr->unary.op, expr->unary.constant,
                                 evaluate_word(frame, expr->unary.operand)));
}

NOINLINE static Value allocate(const Frame *frame, const UppExpr *expr) {
  const Run *run = frame->run;
  UppAffine count;
  upp_count_of(expr->alloc.size, upp_sort_shift(run->program->machine, expr->alloc.element),
               &count);
  int64_t core = count.core ? evaluate_word(frame, count.core) : 0;
  int32_t length = wrap32(count.offset + count.factor * core);
  if (run->memory)
    return integer(flat_memory_allocate(run->memory, length, risk(run, expr->position)));
  void *array = ppc_alloc(length, upp_sort_element(expr->alloc.element), run->file,
                          risk(run, expr->position));
  if (expr->alloc.text)
    ppc_copy_text(array, expr->alloc.text);
  return (Value){.address = array};
}

NOINLINE static Value evaluate_length(const Frame *frame, const UppExpr *expr) {
  return integer(ppc_length(evaluate(frame, expr->operand).address));
}

NOINLINE static Value convert(const Frame *frame, const UppExpr *expr) {
  int32_t value = evaluate_word(frame, expr->operand);
  return integer(expr->sort == UPP_FLAG ? value != 0 : value);
}

static Value evaluate_compound(const Frame *frame, const UppExpr *expr) {
  switch (expr->kind) {
  case UPP_UNARY:
    return evaluate_unary(frame, expr);
  case UPP_BINARY:
    return evaluate_binary(frame, expr);
  case UPP_LOAD:
    return frame->run->memory ? load_flat(frame, expr) : load(frame, expr);
  case UPP_LENGTH:
    return evaluate_length(frame, expr);
  case UPP_ALLOC:
    return allocate(frame, expr);
  case UPP_CALL:
    return call(frame, expr);
  case UPP_PRIMITIVE:
    return run_primitive(frame, expr);
  case UPP_CONVERT:
    return convert(frame, expr);
  case UPP_LINEAR:
    return evaluate_linear(frame, expr);
  case UPP_VALID:
    return evaluate_valid(frame, expr);
  case UPP_CONSTANT:
  case UPP_VARIABLE:
    break;
  }
  __builtin_unreachable();
}

static void execute(const Frame *frame, const UppStmt *stmt) {
  switch (stmt->kind) {
  case UPP_BLOCK:
    for (int i = 0; i < stmt->block.count; i++)
      execute(frame, stmt->block.statements[i]);
    break;
  case UPP_PERFORM:
    evaluate_compound(frame, stmt->action);
    break;
  case UPP_ASSIGN:
    *variable(frame, stmt->assign.variable) = evaluate(frame, stmt->assign.value);
    break;
  case UPP_STORE:
    (frame->run->memory ? store_flat : store)(frame, stmt);
    break;
  case UPP_IF:
    if (evaluate_word(frame, stmt->branch.condition))
      execute(frame, stmt->branch.then);
    else
      execute(frame, stmt->branch.otherwise);
    break;
  case UPP_WHILE:
    for (; evaluate_word(frame, stmt->loop.condition); take_step(frame->run))
      execute(frame, stmt->loop.body);
    break;
  case UPP_REPEAT:
    execute(frame, stmt->repeat.body);
    for (; !evaluate_word(frame, stmt->repeat.condition); take_step(frame->run)) {
      execute(frame, stmt->repeat.step);
      execute(frame, stmt->repeat.body);
    }
    break;
  }
}

static void run_program(void *argument) {
  const Run *run = argument;
  const UppProgram *program = run->program;
  Value *locals = alloca((size_t)program->main->variable_count * sizeof(Value));
  Value *globals = alloca((size_t)program->global_count * sizeof(Value));
  for (const UppVariable *global = program->globals; global; global = global->next)
    globals[global->slot] = constant(global->sort, global->initial_value);
  run->calls->innermost = &(Call){0};
  execute(&(Frame){{locals, globals}, run}, program->main->body);
  run->calls->innermost = NULL;
}

static Range range_at(const void *program, Position position) {
  return upp_range_at(program, position);
}

int upp_interpret(const UppProgram *program, const PpcConsole *console, int64_t *steps_left) {
  const char *file = program->source->name;
  g_autoptr(FlatMemory) memory = program->is_course_dialect ? flat_memory_new(file) : NULL;
  Calls calls = {program->source, NULL, range_at, program};
  calls_explain_errors(&calls);
  int status = ppc_interpreter_run(
      console, run_program,
      &(Run){program, file, big_stack_recursion_limit(), memory, &calls, steps_left});
  calls_explain_errors(NULL);
  return status;
}
