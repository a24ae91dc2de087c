// Runs a flat machine as Java would, and judges it.
#include "irgen/tools/mark/labs/java.h"

#include "irgen/tools/mark/judge.h"

enum { MOST_CELLS = 64 << 20, LONGEST_STRING = 1 << 16 };

// A string keeps the places of its numbers, so that a printed one is known for a result.
typedef struct {
  int32_t number; // an array's length too
  int32_t *cells;
  GArray *stack;
  Transcript *string;
} JavaValue;

typedef struct {
  const JavaProgram *program;
  Attempt *attempt;
  JavaValue *variables;
  GPtrArray *arrays, *stacks, *strings; // to be freed
  const char *input;
  int64_t cells_left, steps_left;
  size_t most_output, string_bytes;
  bool is_breaking, has_ended;
} JavaRun;

static JavaValue evaluate(JavaRun *run, const JavaNode *node);

static JavaValue integer(int64_t value) {
  return (JavaValue){.number = wrap32(value)};
}

static JavaValue fail(JavaRun *run, const JavaNode *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
static JavaValue fail(JavaRun *run, const JavaNode *node, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!run->has_ended)
    run->attempt->trouble = g_strdup_printf("line %d: %s", node->word->range.begin.line, text);
  run->has_ended = true;
  return integer(0);
}

static void append_value(Transcript *out, JavaType type, JavaValue value) {
  for (guint i = 0; value.string && i < value.string->numbers->len; i++)
    g_array_append_val(
        out->numbers,
        ((WrittenNumber){out->text->len +
                             g_array_index(value.string->numbers, WrittenNumber, i).offset,
                         false}));
  if (type == JAVA_INT) {
    g_array_append_val(out->numbers, ((WrittenNumber){out->text->len, false}));
    g_string_append_printf(out->text, "%d", value.number);
  } else if (type == JAVA_CHAR) {
    g_string_append_c(out->text, (char)value.number);
  } else if (type == JAVA_BOOLEAN) {
    g_string_append(out->text, value.number ? "true" : "false");
  } else {
    g_string_append(out->text, value.string ? value.string->text->str : "null");
  }
}

static void free_string(void *string) {
  transcript_clear(string);
  g_free(string);
}

static JavaValue new_string(JavaRun *run) {
  Transcript empty = transcript_new(), *string = g_memdup2(&empty, sizeof empty);
  g_ptr_array_add(run->strings, string);
  return (JavaValue){.string = string};
}

static JavaValue concatenate(JavaRun *run, const JavaNode *node, JavaValue left, JavaValue right) {
  JavaValue sum = new_string(run);
  append_value(sum.string, node->left->type, left);
  append_value(sum.string, node->right->type, right);
  run->string_bytes += sum.string->text->len + 100;
  return sum.string->text->len > LONGEST_STRING || run->string_bytes > MOST_CELLS
             ? fail(run, node, "its strings take too much memory")
             : sum;
}

static JavaValue apply(JavaRun *run, const JavaNode *node, JavaValue left, JavaValue right) {
  static const char *const SPELLINGS[] = {
      "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};
  const char *sign = node->text;
  int32_t a = left.number, b = right.number;
  if (node->type == JAVA_STRING)
    return concatenate(run, node, left, right);
  for (Operator op = OP_ADD; op <= OP_OR; op++)
    if (*sign == *SPELLINGS[op] && sign[1] == SPELLINGS[op][1])
      return operator_is_division(op) && b == 0 ? fail(run, node, "it divides by zero")
                                                : integer(operator_apply(op, a, b));
  if (*sign == '<' || *sign == '>')
    return integer(*sign == '<' ? (uint32_t)a << (b & 31)
                   : sign[2]    ? (uint32_t)a >> (b & 31)
                                : (uint32_t)(a >> (b & 31)));
  return integer(*sign == '&' ? a & b : *sign == '|' ? a | b : a ^ b);
}

// Returns NULL after a failure.
static int32_t *cell_of(JavaRun *run, const JavaNode *element) {
  JavaValue array = evaluate(run, element->left);
  int32_t index = evaluate(run, element->right).number;
  if (index < 0 || index >= array.number)
    fail(run, element, "index %d is out of bounds for length %d", index, array.number);
  return run->has_ended ? NULL : &array.cells[index];
}

static JavaValue assign(JavaRun *run, const JavaNode *node) {
  int32_t *cell = node->left->kind == JAVA_ELEMENT ? cell_of(run, node->left) : NULL;
  if (run->has_ended)
    return integer(0);
  JavaValue old = cell ? integer(*cell) : run->variables[node->left->number];
  JavaValue value = evaluate(run, node->right);
  value = *node->text ? apply(run, node, old, value) : value;
  if (cell)
    *cell = value.number;
  else
    run->variables[node->left->number] = value;
  return node->kind == JAVA_POSTFIX ? old : value;
}

static JavaValue create(JavaRun *run, const JavaNode *node) {
  if (node->kind == JAVA_NEW_STACK) {
    g_ptr_array_add(run->stacks, g_array_new(false, false, sizeof(int32_t)));
    run->cells_left -= 100;
    return run->cells_left < 0 ? fail(run, node, "it takes too much memory")
                               : (JavaValue){.stack = run->stacks->pdata[run->stacks->len - 1]};
  }
  int32_t length = evaluate(run, node->left).number;
  run->cells_left -= MAX(length, 0) + 100LL;
  if (length < 0 || run->cells_left < 0)
    return fail(run, node, "there is no room for an array of length %d", length);
  g_ptr_array_add(run->arrays, g_new0(int32_t, (gsize)length + 1));
  return (JavaValue){length, .cells = run->arrays->pdata[run->arrays->len - 1]};
}

static JavaValue use_stack(JavaRun *run, const JavaNode *node) {
  GArray *stack = evaluate(run, node->left).stack;
  JavaValue pushed = node->right ? evaluate(run, node->right) : integer(0);
  if (!stack)
    return fail(run, node, "the stack has not been made");
  if (node->kind == JAVA_PUSH)
    g_array_append_val(stack, pushed.number);
  if (node->kind == JAVA_SIZE || node->kind == JAVA_IS_EMPTY)
    return integer(node->kind == JAVA_SIZE ? stack->len : stack->len == 0);
  if (stack->len == 0)
    return fail(run, node, "the stack is empty");
  int32_t top = g_array_index(stack, int32_t, stack->len - 1);
  g_array_set_size(stack, stack->len - (node->kind == JAVA_POP));
  return integer(top);
}

// A format's widths are only spacing.
static void print(JavaRun *run, const JavaNode *node) {
  const JavaNode *argument = node->right;
  JavaValue first = argument ? evaluate(run, argument) : integer(0);
  Transcript *out = &run->attempt->came;
  if (argument && node->kind != JAVA_PRINT_FORMAT && !run->has_ended)
    append_value(out, argument->type, first);
  for (const char *at = node->kind == JAVA_PRINT_FORMAT && first.string ? first.string->text->str
                                                                        : "";
       *at; at++) {
    bool converts = *at == '%' && at[1];
    at += converts ? 1 + strspn(at + 1, "-+ 0123456789") : 0;
    if (!converts || *at == '%' || *at == 'n') {
      g_string_append_c(out->text, converts && *at == 'n' ? '\n' : *at);
    } else if (*at && argument && argument->next) {
      argument = argument->next;
      append_value(out, *at == 'c' ? JAVA_CHAR : argument->type, evaluate(run, argument));
    } else {
      fail(run, node, "the format has more conversions than values");
      break;
    }
  }
  g_string_append(out->text, node->kind == JAVA_PRINT_LINE && !run->has_ended ? "\n" : "");
  if (out->text->len > run->most_output)
    fail(run, node, "it writes far too much");
}

static JavaValue read_input(JavaRun *run, const JavaNode *node) {
  written_numbers_precede_input(run->attempt->came.numbers);
  if (node->kind == JAVA_READ_BYTE)
    return integer(*run->input ? (uint8_t)*run->input++ : -1);
  char *end;
  int64_t value = g_ascii_strtoll(run->input, &end, 10);
  bool is_integer = end > run->input && value == wrap32(value) && (!*end || g_ascii_isspace(*end));
  if (node->kind == JAVA_HAS_INTEGER)
    return integer(is_integer);
  run->input = end;
  return is_integer ? integer(value)
                    : fail(run, node, "it reads an integer, but the input has none left");
}

static void execute(JavaRun *run, const JavaNode *statement) {
  for (; statement && !run->is_breaking && !run->has_ended;
       statement = statement->next, run->steps_left--)
    evaluate(run, statement);
}

static bool is_boxed(const JavaNode *node) {
  return node->kind == JAVA_POP || node->kind == JAVA_PEEK;
}

static JavaValue compute(JavaRun *run, const JavaNode *node) {
  JavaValue left = evaluate(run, node->left);
  int32_t value = left.number;
  if (node->kind == JAVA_UNARY)
    return integer(*node->text == '-'        ? -(int64_t)value
                   : *node->text == '!'      ? !value
                   : *node->text == '~'      ? ~value
                   : node->type == JAVA_CHAR ? value & 0xFFFF
                                             : value);
  if (node->kind == JAVA_CHOICE)
    return value ? evaluate(run, node->right) : node->third ? evaluate(run, node->third) : left;
  if (node->kind == JAVA_LENGTH || g_str_equal(node->text, value ? "||" : "&&"))
    return integer(value);
  JavaValue right = evaluate(run, node->right);
  if (word_is_among(node->word, " == != ") && is_boxed(node->left) && is_boxed(node->right) &&
      value == right.number && value != (int8_t)value)
    return fail(run, node, "it compares two Integer objects, which works only from -128 to 127");
  return apply(run, node, left, right);
}

static JavaValue act(JavaRun *run, const JavaNode *node) {
  if (node->kind == JAVA_SEQUENCE)
    execute(run, node->left);
  else if (node->kind >= JAVA_PRINT && node->kind <= JAVA_PRINT_FORMAT)
    print(run, node);
  else if (node->kind == JAVA_FAIL)
    fail(run, node, "it stops with an error");
  run->is_breaking |= node->kind == JAVA_BREAK;
  run->has_ended |= node->kind == JAVA_EXIT;
  return integer(0);
}

static JavaValue evaluate(JavaRun *run, const JavaNode *node) {
  JavaKind kind = node->kind;
  if (kind == JAVA_CONSTANT && node->type == JAVA_STRING) {
    JavaValue string = new_string(run);
    run->string_bytes += g_string_append(string.string->text, node->text)->len + 100;
    return run->string_bytes > MOST_CELLS ? fail(run, node, "its strings take too much memory")
                                          : string;
  }
  if (kind == JAVA_CONSTANT || kind == JAVA_VARIABLE)
    return kind == JAVA_CONSTANT ? integer(node->number) : run->variables[node->number];
  if (kind == JAVA_ELEMENT) {
    const int32_t *cell = cell_of(run, node);
    return integer(cell ? *cell : 0);
  }
  if (kind == JAVA_ASSIGNMENT || kind == JAVA_POSTFIX)
    return assign(run, node);
  if (kind == JAVA_NEW_ARRAY || kind == JAVA_NEW_STACK)
    return create(run, node);
  if (kind >= JAVA_LENGTH && kind <= JAVA_CHOICE)
    return compute(run, node);
  if (kind >= JAVA_PUSH && kind <= JAVA_IS_EMPTY)
    return use_stack(run, node);
  return kind >= JAVA_READ_INTEGER && kind <= JAVA_READ_BYTE ? read_input(run, node)
                                                             : act(run, node);
}

static void run_machine(JavaRun *run) {
  const JavaProgram *program = run->program;
  execute(run, program->start);
  while (!run->has_ended && (!program->condition || evaluate(run, program->condition).number)) {
    int32_t counter = evaluate(run, program->selector).number;
    const JavaNode *first = g_hash_table_lookup(program->cases, GINT_TO_POINTER(counter));
    run->attempt->is_too_long = --run->steps_left < 0;
    if (run->attempt->is_too_long)
      fail(run, first ? first : program->selector,
           first ? "it is still running, at case %d, long after the reference has ended"
                 : "it has gone past its last case, to %d",
           counter);
    execute(run, first ? first : program->other_case);
    run->is_breaking = false;
    execute(run, program->after_case);
    run->is_breaking = false;
  }
  execute(run, program->after_loop);
}

static void run_java(void *program, Attempt *attempt, int64_t most_steps, size_t most_output) {
  g_autofree JavaValue *variables =
      g_new0(JavaValue, (gsize)((const JavaProgram *)program)->variable_count + 1);
  g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) stacks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(free_string);
  run_machine(&(JavaRun){program, attempt, variables, arrays, stacks, strings,
                         attempt->trial->input->str, MOST_CELLS, most_steps,
                         .most_output = most_output});
}

void judge_java(Judgement *judgement) {
  JavaProgram *program = java_parse(judgement->arena, judgement_source(judgement));
  judgement->routines = "the student's whole program";
  if (program)
    judgement_examine(judgement, (Examination){&judgement->marker->whole, run_java, program,
                                               .is_exact = judgement->marker->exercise->is_exact});
  else
    judgement_take_errors(judgement);
}
