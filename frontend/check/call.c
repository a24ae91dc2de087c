// Checks calls, of the user's routines and of the built-in ones.
#include "frontend/check/checker.h"

#include <string.h>

enum { ANY_NUMBER = -1 };

const Builtin BUILTINS[] = {
    {"write", PP_CALL_WRITE, ANY_NUMBER, false, false},
    {"writeln", PP_CALL_WRITELN, ANY_NUMBER, false, false},
    {"writechar", PP_CALL_WRITECHAR, 1, false, true},
    {"readln", PP_CALL_READLN, 0, true, false},
    {"read", PP_CALL_READLN, 0, false, true},
    {"readchar", PP_CALL_READCHAR, 0, true, true},
    {"length", PP_CALL_LENGTH, 1, true, true},
    {0},
};

const char *pp_builtin_name(int index) {
  return BUILTINS[index].name;
}

const Builtin *builtin_find(const char *name) {
  for (const Builtin *builtin = BUILTINS; builtin->name; builtin++)
    if (g_ascii_strcasecmp(builtin->name, name) == 0)
      return builtin;
  return NULL;
}

// Finds the errors inside the arguments of a call that is itself wrong.
static PpType check_arguments_alone(Checker *checker, PpCall *call) {
  for (PpExpr *argument = call->arguments; argument; argument = argument->next)
    if (!checker_string_of(checker, argument))
      check_expr(checker, argument);
  return PP_ERROR;
}

// Checks all about a call but the types of its arguments.
static bool check_shape(Checker *checker, const PpCall *call, int expected, bool is_function,
                        bool wants_value) {
  Diagnostics *diagnostics = checker->diagnostics;
  PpName name = call->name;
  int given = 0;
  for (const PpExpr *argument = call->arguments; argument; argument = argument->next)
    given++;
  if (wants_value && !is_function)
    diagnostics_error(diagnostics, name.range, "'%s' is a procedure, so it gives no value",
                      name.text);
  else if (is_function && !wants_value)
    diagnostics_error(diagnostics, name.range,
                      "'%s' is a function, so its value must be used, as in 'x := %s(%s)'",
                      name.text, name.text, expected ? "..." : "");
  else if (!call->has_parentheses && call->callee != PP_CALL_WRITELN)
    diagnostics_error(diagnostics, name.range, "a call needs parentheses: '%s(%s)'", name.text,
                      expected ? "..." : "");
  else if (expected != ANY_NUMBER && given != expected)
    diagnostics_error(diagnostics, name.range, "'%s' takes %d argument%s, not %d", name.text,
                      expected, expected == 1 ? "" : "s", given);
  else
    return true;
  return false;
}

static void record_edge(const Checker *checker, PpRoutine *callee) {
  if (checker->routine && g_hash_table_add(checker->callees, callee))
    graph_add_edge(checker->calls, checker->routine->index, callee->index);
}

static PpType check_routine_call(Checker *checker, PpCall *call, bool wants_value) {
  PpRoutine *routine = call->routine;
  if (g_hash_table_contains(checker->doubtful_names, routine->name.text))
    return check_arguments_alone(checker, call);
  if (!check_shape(checker, call, routine->formal_count, routine->result, wants_value)) {
    checker_point_to(checker, routine->name);
    return check_arguments_alone(checker, call);
  }
  const PpVariable *formal = routine->formals;
  for (PpExpr *argument = call->arguments; argument; argument = argument->next) {
    if (!check_expr_is(checker, argument, formal->type, "this argument"))
      diagnostics_note(checker->diagnostics, formal->name.range,
                       "the parameter '%s' is declared here", formal->name.text);
    formal = formal->next;
  }
  checker->call_count++;
  record_edge(checker, routine);
  return routine->result ? routine->result->type : PP_ERROR;
}

static void check_write(Checker *checker, PpCall *call) {
  if (!call->arguments || call->arguments->next)
    checker_note_addition(checker, call->name.range, "writing no value, or several, in one call");
  for (PpExpr *argument = call->arguments; argument; argument = argument->next) {
    PpType type = check_expr_or_string(checker, argument);
    if (pp_type_is_array(type) && !pp_type_equal(type, PP_BYTES))
      diagnostics_error(checker->diagnostics, argument->range,
                        "an array cannot be written whole; write each element in a loop");
    else if (type.base == PP_TYPE_BOOLEAN)
      checker_note_addition(checker, argument->range, "writing booleans");
  }
}

static void check_read_into(Checker *checker, PpCall *call) {
  if (call->arguments)
    checker_note_addition(checker, call->name.range, "'readln' with arguments");
  else
    diagnostics_error(checker->diagnostics, call->name.range,
                      "'readln' reads integers, as in 'readln(x)'; it skips line ends by itself");
  for (PpExpr *argument = call->arguments; argument; argument = argument->next) {
    bool is_target = argument->kind == PP_VARIABLE || argument->kind == PP_INDEX;
    PpType type = is_target ? check_target(checker, argument) : PP_ERROR;
    if (!is_target || (type.base != PP_TYPE_ERROR && !pp_type_equal(type, PP_INTEGER)))
      diagnostics_error(checker->diagnostics, argument->range,
                        "'readln' reads into integer variables and elements only");
  }
}

static void check_length(Checker *checker, PpExpr *array) {
  PpType type = check_expr_or_string(checker, array);
  if (type.base != PP_TYPE_ERROR && !pp_type_is_array(type))
    diagnostics_error(checker->diagnostics, array->range, "'length' takes an array, not '%s'",
                      checker_type_name(checker, type));
}

static PpType check_builtin_call(Checker *checker, PpCall *call, const Builtin *builtin,
                                 bool wants_value) {
  call->callee = builtin->callee;
  checker->reads_characters |= call->callee == PP_CALL_READCHAR;
  if (builtin->is_addition)
    checker_note_addition(checker, call->name.range,
                          arena_printf(checker->arena, "the built-in '%s'", builtin->name));
  if (call->callee == PP_CALL_READLN && !wants_value) {
    check_read_into(checker, call);
    return PP_ERROR;
  }
  if (!check_shape(checker, call, builtin->argument_count, builtin->is_function, wants_value))
    return check_arguments_alone(checker, call);
  if (call->callee == PP_CALL_LENGTH)
    check_length(checker, call->arguments);
  else if (call->callee == PP_CALL_WRITECHAR)
    check_expr_is(checker, call->arguments, PP_INTEGER, "a character's code");
  else if (!builtin->is_function)
    check_write(checker, call);
  return builtin->is_function ? PP_INTEGER : PP_ERROR;
}

PpType check_call(Checker *checker, PpCall *call, bool wants_value) {
  const char *name = call->name.text;
  const Builtin *builtin = builtin_find(name);
  bool is_builtin = builtin && strcmp(builtin->name, name) == 0;
  call->routine = g_hash_table_lookup(checker->routines.as_spelt, name);
  if (!call->routine && !is_builtin) {
    call->routine = g_hash_table_lookup(checker->routines.in_any_case, name);
    if (call->routine && builtin && strcmp(call->routine->name.text, builtin->name) != 0)
      diagnostics_error(checker->diagnostics, call->name.range,
                        "'%s' is ambiguous: it could be '%s' or the built-in '%s'", name,
                        call->routine->name.text, builtin->name);
    if (call->routine || builtin)
      checker_note_case(checker, call->name.range);
  }
  call->name.text = call->routine ? call->routine->name.text : builtin ? builtin->name : name;
  if (call->routine)
    return check_routine_call(checker, call, wants_value);
  if (builtin)
    return check_builtin_call(checker, call, builtin, wants_value);
  checker_report_unknown_routine(checker, call->name);
  return check_arguments_alone(checker, call);
}
