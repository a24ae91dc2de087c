// The actions of UPP's grammar on expressions. What is wrong is reported, and read as 0.
#include "irgen/upp/reader.h"

#include "frontend/support/spelling.h"
#include "irgen/upp/scale.h"

static Parsed *fail(UppReader *reader, Range range, const char *message) {
  diagnostics_error(reader->diagnostics, range, "%s", message);
  return reader_number(reader, 0, range);
}

static Parsed *refuse_in_course_dialect(UppReader *reader, Range range) {
  return fail(reader, range,
              "the course's dialect has only unchecked words; for ppc's, write 'addresses 4' "
              "before 'globals'");
}

static Parsed *reader_node(UppReader *reader, UppExpr *expr, Range range, const Parsed *operand,
                           const Parsed *other_operand) {
  int height = 1 + MAX(operand ? operand->height : 0, other_operand ? other_operand->height : 0);
  if (height > UPP_MAX_HEIGHT)
    return fail(reader, (Range){range.begin, range.begin}, "this expression is too long");
  return ARENA_NEW(reader->arena, Parsed, expr, range, height, NULL);
}

static int32_t narrowed(const UppReader *reader, int64_t value, Range range) {
  if (value < INT32_MIN || value > UINT32_MAX)
    diagnostics_error(reader->diagnostics, range, "this number does not fit in 32 bits");
  return wrap32(value);
}

Parsed *reader_number(UppReader *reader, int64_t value, Range range) {
  return reader_node(reader, upp_word(reader->arena, narrowed(reader, value, range), range.begin),
                     range, NULL, NULL);
}

static Parsed *report_unknown(UppReader *reader, const UppToken *name, const char *kind,
                              GHashTable *scope) {
  Suggestion suggestion = suggestion_for(name->text);
  if (diagnostics_error_count(reader->diagnostics) < DIAGNOSTICS_MAX_SHOWN)
    suggestion_consider_keys(&suggestion, scope);
  if (suggestion.best || scope != reader->locals)
    diagnostics_unknown(reader->diagnostics, name->range, kind, name->text, suggestion.best);
  else
    diagnostics_error(reader->diagnostics, name->range,
                      "there is no %s '%s'; a global is written 'global(0)'", kind, name->text);
  return reader_number(reader, 0, name->range);
}

Parsed *reader_name(UppReader *reader, const UppToken *name) {
  Position at = name->range.begin;
  UppVariable *variable = g_hash_table_lookup(reader->locals, name->text);
  if (variable)
    return reader_node(reader, upp_variable(reader->arena, variable, at), name->range, NULL, NULL);
  if (strcmp(name->text, "nil") != 0)
    return report_unknown(reader, name, "variable", reader->locals);
  if (reader->program->is_course_dialect)
    return refuse_in_course_dialect(reader, name->range);
  return reader_node(reader, upp_constant(reader->arena, UPP_ADDRESS, 0, at), name->range, NULL,
                     NULL);
}

Parsed *reader_unary(UppReader *reader, UppUnaryOp op, int64_t constant, const Parsed *operand,
                     Range range) {
  reader->program->scales_by_shift |= op == UPP_SHIFT_LEFT;
  return reader_node(
      reader,
      upp_unary(reader->arena, op, narrowed(reader, constant, range), operand->expr, range.begin),
      range, operand, NULL);
}

// A minus sign before a number is part of the number.
Parsed *reader_negation(UppReader *reader, const Parsed *operand, Range range) {
  if (g_ascii_isdigit(reader->program->source->text[operand->range.begin.offset]) &&
      upp_is_constant(operand->expr))
    return reader_number(reader, operator_apply(OP_SUBTRACT, 0, operand->expr->constant), range);
  return reader_unary(reader, UPP_NEGATE, 0, operand, range);
}

Parsed *reader_binary(UppReader *reader, const UppToken *op, const Parsed *left,
                      const Parsed *right) {
  UppExpr *expr =
      upp_binary(reader->arena, (Operator)op->number, left->expr, right->expr, op->range.begin);
  expr->binary.mark = strchr(op->text, '?') ? UPP_CHECKED : UPP_UNMARKED;
  if (strchr(op->text, '!'))
    expr->binary.mark = UPP_EXACT;
  return reader_node(reader, expr, (Range){left->range.begin, right->range.end}, left, right);
}

// Takes `(<< shift)` or `size *` off the index, if it has one.
static bool take_scale(UppAccess *access, int shift) {
  const UppExpr *bytes = access->index;
  if (upp_is_unary(bytes, UPP_SHIFT_LEFT) && bytes->unary.constant == shift)
    access->index = bytes->unary.operand;
  else if (upp_is_binary(bytes, OP_MULTIPLY) && upp_is_constant(bytes->binary.left) &&
           bytes->binary.left->constant == 1 << shift)
    access->index = bytes->binary.right;
  else
    return false;
  access->shift = shift;
  return true;
}

static void split_address(const UppReader *reader, UppAccess *access) {
  const UppExpr *address = access->array;
  if (!upp_is_binary(address, OP_ADD) || reader->program->is_course_dialect)
    return;
  access->array = address->binary.left;
  access->index = address->binary.right;
  if (access->element != UPP_FLAG && access->element != UPP_BYTE && !take_scale(access, 2) &&
      reader->program->machine.address_size == 8)
    take_scale(access, 3);
}

Parsed *reader_access(UppReader *reader, const Parsed *address, int64_t displacement,
                      const UppToken *sort, bool is_checked, Range range) {
  bool is_course_dialect = reader->program->is_course_dialect;
  if (is_course_dialect && (sort || is_checked))
    return refuse_in_course_dialect(reader, range);
  if (sort && !g_strv_contains((const char *[]){"byte", "char", "address", NULL}, sort->text))
    return fail(reader, sort->range, "expected ']', 'byte', 'char' or 'address'");
  UppAccess access = {.array = address->expr,
                      .displacement = narrowed(reader, displacement, range),
                      .is_checked = is_checked};
  if (sort)
    access.element = sort->text[0] == 'b'   ? UPP_FLAG
                     : sort->text[0] == 'c' ? UPP_BYTE
                                            : UPP_ADDRESS;
  split_address(reader, &access);
  bool is_length =
      !access.index && displacement == -4 && !sort && !is_checked && !is_course_dialect;
  UppExpr *expr = is_length ? upp_length(reader->arena, access.array, address->range.end)
                            : upp_load(reader->arena, access, address->range.end);
  if (sort)
    g_hash_table_add(reader->stated, &expr->access.element);
  return reader_node(reader, expr, range, address, NULL);
}

Parsed *reader_validity(UppReader *reader, Parsed *access, Range range) {
  if (access->expr->kind != UPP_LOAD || access->expr->access.is_checked)
    return fail(reader, range, "'valid' takes an unchecked access, as in 'valid a[4]'");
  access->expr->kind = UPP_VALID;
  upp_summarise(access->expr);
  return access;
}

Parsed *reader_text(UppReader *reader, const UppToken *name, const char *text, Range range) {
  bool ends_line = strcmp(name->text, "writeln") == 0;
  if (!ends_line && strcmp(name->text, "write") != 0)
    return fail(reader, range, "only 'write' and 'writeln' take a string");
  text = arena_printf(reader->arena, "%s%s", text, ends_line ? "\n" : "");
  return reader_node(reader, upp_write_text(reader->arena, text, range.begin), range, NULL, NULL);
}

Parsed *reader_bytes(UppReader *reader, const UppToken *name, const Parsed *size, const char *text,
                     Range range) {
  if (strcmp(name->text, "alloc") != 0 || size->next)
    return fail(reader, range,
                "a string stands alone in 'write' or 'writeln', or second in 'alloc'");
  if (reader->program->is_course_dialect)
    return refuse_in_course_dialect(reader, range);
  if (*text && !upp_is_word(size->expr, (int32_t)strlen(text)))
    return fail(reader, size->range,
                arena_printf(reader->arena, "the size must be %zu, the string's length in bytes",
                             strlen(text)));
  return reader_node(reader, upp_alloc_bytes(reader->arena, size->expr, text, range.begin), range,
                     size, NULL);
}

// `alloc(n)` holds words, `alloc(n, false)` flags, and `alloc(n, nil)` addresses. The course's
// dialect takes any size, as an array of bytes does.
static UppExpr *read_alloc(const UppReader *reader, UppExpr **arguments, int count, Position at) {
  bool is_course_dialect = reader->program->is_course_dialect;
  UppSort element = is_course_dialect ? UPP_FLAG : UPP_WORD;
  if (count == 2 && !is_course_dialect && upp_is_constant(arguments[1]) && !arguments[1]->constant)
    element = arguments[1]->sort;
  else if (count != 1)
    return NULL;
  int shift = upp_sort_shift(reader->program->machine, element);
  UppExpr *size = arguments[0];
  if (!upp_count_of(size, shift, &(UppAffine){0}))
    size = upp_scale(reader->arena, upp_unscale(reader->arena, size, shift), shift);
  return upp_alloc(reader->arena, size, element, at);
}

// Returns NULL if the name is none of UPP's own, or cannot take these arguments.
static UppExpr *read_own_call(UppReader *reader, const char *name, UppExpr **arguments, int count,
                              Range range) {
  Arena *arena = reader->arena;
  for (UppPrimitive kind = UPP_WRITE; kind <= UPP_READ_CHAR; kind++)
    if (g_strcmp0(name, UPP_PRIMITIVE_NAMES[kind]) == 0 && count == (kind < UPP_WRITE_TEXT))
      return upp_primitive(arena, kind, count ? arguments[0] : NULL, range.begin);
  if (strcmp(name, "alloc") == 0)
    return read_alloc(reader, arguments, count, range.begin);
  if (strcmp(name, "linear") == 0 && count == 3)
    return upp_linear(arena, arguments[0], arguments[1], arguments[2], range.begin);
  if (strcmp(name, "global") != 0 || count != 1 || !upp_is_constant(arguments[0]))
    return NULL;
  UppVariable *global = reader_global(reader, arguments[0]->constant, range);
  return global ? upp_variable(arena, global, range.begin) : arguments[0];
}

Parsed *reader_call(UppReader *reader, const UppToken *name, Parsed *last_argument, Range range) {
  int count = 0;
  const Parsed *highest = last_argument;
  for (const Parsed *argument = last_argument; argument; argument = argument->next, count++)
    highest = argument->height > highest->height ? argument : highest;
  UppExpr **arguments = ARENA_ARRAY(reader->arena, UppExpr *, (size_t)count),
          **slot = arguments + count;
  for (const Parsed *argument = last_argument; argument; argument = argument->next)
    *--slot = argument->expr;

  UppRoutine *routine = g_hash_table_lookup(reader->routines, name->text);
  if (!routine && count == 0 && (!strcmp(name->text, "write") || !strcmp(name->text, "writeln")))
    return reader_text(reader, name, "", range);
  UppExpr *expr = routine ? upp_call(reader->arena, routine, arguments, range.begin)
                          : read_own_call(reader, name->text, arguments, count, range);
  if (routine)
    g_array_append_val(reader->calls, ((Parsed){expr, name->range, count, NULL}));
  if (expr)
    return reader_node(reader, expr, range, highest, NULL);
  if (!upp_is_own_word(name->text))
    return report_unknown(reader, name, "routine", reader->routines);
  return fail(reader, range,
              arena_printf(reader->arena, "'%s' does not take these arguments", name->text));
}

Parsed *reader_value(UppReader *reader, Parsed *parsed) {
  return upp_gives_value(parsed->expr) ? parsed
                                       : fail(reader, parsed->range, "a procedure gives no value");
}

UppStmt *reader_assignment(UppReader *reader, const Parsed *target, const Parsed *value) {
  UppExpr *place = target->expr;
  if (place->kind == UPP_VARIABLE)
    return upp_assign(reader->arena, place->variable, value->expr, target->range.begin);
  if (place->kind != UPP_LOAD) {
    fail(reader, target->range, "only a variable or an element can be assigned");
    return upp_empty(reader->arena);
  }
  UppStmt *store = upp_store(reader->arena, place->access, value->expr, place->position);
  if (g_hash_table_remove(reader->stated, &place->access.element))
    g_hash_table_add(reader->stated, &store->store.access.element);
  return store;
}

UppStmt *reader_action(UppReader *reader, const Parsed *action) {
  if (upp_gives_value(action->expr))
    fail(reader, action->range, "this value must be used, as in 'x := ...'");
  return upp_perform(reader->arena, action->expr);
}
