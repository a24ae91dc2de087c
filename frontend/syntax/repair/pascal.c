// Repairs for what Pascal has and PP lacks. Each message says what to write instead.
#include "frontend/syntax/repair/repair.h"

static bool is_word(const Repairer *repairer, const Token *token, const char *word) {
  return token->kind == PP_TOKEN_NAME && g_ascii_strcasecmp(token->text, word) == 0 &&
         !g_hash_table_contains(repairer->declared_names, token->text);
}

static int next_kind(const Repairer *repairer) {
  return repairer->parser->next->kind;
}

static void skip_through(Repairer *repairer, int kind) {
  while (next_kind(repairer) != kind && next_kind(repairer) != PP_TOKEN_YYEOF)
    repairer_skip(repairer);
  repairer_skip(repairer);
}

static void skip_rest_of_statement(Repairer *repairer) {
  while (next_kind(repairer) != ';' && next_kind(repairer) != PP_TOKEN_END &&
         next_kind(repairer) != PP_TOKEN_ELSE && next_kind(repairer) != PP_TOKEN_YYEOF)
    repairer_skip(repairer);
}

static void insert_empty_block(Repairer *repairer) {
  repairer_insert(repairer, PP_TOKEN_BEGIN);
  repairer_insert(repairer, PP_TOKEN_END);
}

static bool repair_program_files(Repairer *repairer) {
  const Parser *parser = repairer->parser;
  if (next_kind(repairer) != '(' || parser->next != parser->first + 2 ||
      parser->next[-1].kind != PP_TOKEN_NAME)
    return false;
  repairer_report(repairer, "a program's heading lists no files; write 'program name;'");
  skip_through(repairer, ')');
  return true;
}

static bool repair_array_bounds(Repairer *repairer) {
  if (next_kind(repairer) != '[' || !repairer_accepts(repairer, PP_TOKEN_OF) ||
      repairer->parser->next[-2].kind == PP_TOKEN_NEW)
    return false;
  repairer_report(repairer, "an array type has no bounds; declare 'a : array of integer', then "
                            "create it with 'a := new array of integer [10]'");
  skip_through(repairer, ']');
  if (next_kind(repairer) == PP_TOKEN_OF && repairer->open_blocks->len == 0) {
    // It may have meant several dimensions, so its uses cannot be judged.
    repairer_replace(repairer, PP_TOKEN_OF);
    if (next_kind(repairer) == PP_TOKEN_INTEGER || next_kind(repairer) == PP_TOKEN_BOOLEAN)
      repairer_replace(repairer, PP_TOKEN_INVALID_TYPE);
  }
  return true;
}

static bool repair_var_keyword(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if (next->kind != PP_TOKEN_VAR || repairer_accepts(repairer, PP_TOKEN_VAR) ||
      !repairer_accepts(repairer, PP_TOKEN_NAME) || repairer_accepts(repairer, PP_TOKEN_NUMBER) ||
      next[1].kind != PP_TOKEN_NAME)
    return false;
  if (repairer_accepts(repairer, PP_TOKEN_BEGIN))
    repairer_report(repairer, "one 'var' serves for all the variables; remove this one");
  else
    repairer_report(repairer, "there are no 'var' parameters; return the value from a function, "
                              "or pass an array, which caller and callee share");
  repairer_skip(repairer);
  return true;
}

static bool repair_missing_var(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if (next->kind != PP_TOKEN_NAME || (next[1].kind != ':' && next[1].kind != ',') ||
      !repairer_accepts(repairer, PP_TOKEN_VAR))
    return false;
  repairer_report(repairer, "declarations of variables start with the word 'var'");
  repairer_insert(repairer, PP_TOKEN_VAR);
  return true;
}

static bool repair_const_parameter(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if ((next->kind != PP_TOKEN_CONST && !is_word(repairer, next, "const")) ||
      next[1].kind != PP_TOKEN_NAME || next[2].kind == '=' ||
      repairer_accepts(repairer, PP_TOKEN_BEGIN))
    return false;
  repairer_report(repairer, "there are no 'const' parameters; remove the word");
  repairer_skip(repairer);
  return true;
}

static bool repair_type_name(Repairer *repairer) {
  const Parser *parser = repairer->parser;
  const Token *next = parser->next;
  if (next->kind != PP_TOKEN_NAME || !repairer_accepts(repairer, PP_TOKEN_INTEGER))
    return false;
  if (g_ascii_strcasecmp(next->text, "byte") == 0)
    diagnostics_error(parser->diagnostics, next->range,
                      "only an element can be a 'byte', as in 'array of byte'; write 'integer'");
  else if (!g_hash_table_contains(parser->doubtful_names, next->text))
    diagnostics_error(parser->diagnostics, next->range,
                      "there is no type '%.40s'; the types are 'integer', 'boolean' and "
                      "'array of ...'",
                      next->text);
  repairer_replace(repairer, PP_TOKEN_INVALID_TYPE);
  return true;
}

static bool repair_section(Repairer *repairer) {
  static const struct {
    const char *word, *message;
  } SECTIONS[] = {
      {"label", "there are no labels and no 'goto'; use a loop, and a boolean to leave it"},
      {"type", "there are no type declarations; write each type in full"},
      {"uses", "there are no units; remove this 'uses' clause"},
  };
  const Token *next = repairer->parser->next;
  for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++) {
    if (!is_word(repairer, next, SECTIONS[i].word) ||
        (next[1].kind != PP_TOKEN_NAME && next[1].kind != PP_TOKEN_NUMBER) ||
        repairer->open_blocks->len > 0)
      continue;
    repairer_report(repairer, SECTIONS[i].message);
    do
      skip_through(repairer, ';');
    while (next_kind(repairer) == PP_TOKEN_NAME && repairer->parser->next[1].kind == '=');
    return true;
  }
  return false;
}

static bool repair_initial_value(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if (next->kind != '=' && next->kind != PP_TOKEN_BECOMES)
    return false;
  bool follows_type = next[-1].kind == PP_TOKEN_INTEGER || next[-1].kind == PP_TOKEN_BOOLEAN;
  if (!follows_type || repairer->open_blocks->len > 0 || repairer_accepts(repairer, ')'))
    return false;
  repairer_report(repairer,
                  "a variable has no initial value; assign it after 'begin', or declare a 'const'");
  skip_rest_of_statement(repairer);
  return true;
}

static bool repair_typed_constant(Repairer *repairer) {
  if (next_kind(repairer) != ':' || !repairer_accepts(repairer, '=') ||
      repairer->open_blocks->len > 0)
    return false;
  repairer_report(repairer, "a constant has no declared type; write 'name = value'");
  skip_rest_of_statement(repairer);
  repairer_insert(repairer, '=');
  repairer_insert(repairer, PP_TOKEN_INVALID);
  return true;
}

static bool repair_subrange(Repairer *repairer) {
  int kind = next_kind(repairer);
  if ((kind != PP_TOKEN_NUMBER && kind != '-' && kind != PP_TOKEN_STRING) ||
      !repairer_accepts(repairer, PP_TOKEN_INTEGER))
    return false;
  if (repairer->parser->next[1].kind == ';') // a single value, and no range
    return false;
  repairer_report(repairer, "there are no subrange types; write 'integer'");
  while (next_kind(repairer) != ';' && next_kind(repairer) != ')' &&
         next_kind(repairer) != PP_TOKEN_YYEOF)
    repairer_skip(repairer);
  repairer_insert(repairer, PP_TOKEN_INTEGER);
  return true;
}

static bool repair_bit_operator(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  bool is_shift = is_word(repairer, next, "shl") || is_word(repairer, next, "shr");
  if ((!is_shift && !is_word(repairer, next, "xor")) || !repairer_accepts(repairer, '*'))
    return false;
  repairer_report(repairer, is_shift ? "there are no shifts; multiply or divide by a power of 2"
                                     : "there is no 'xor'; between booleans, write '<>'");
  repairer_replace(repairer, is_shift ? '*' : PP_TOKEN_NOT_EQUAL);
  return true;
}

static bool repair_case(Repairer *repairer) {
  if (!is_word(repairer, repairer->parser->next, "case") ||
      !repairer_accepts(repairer, PP_TOKEN_IF))
    return false;
  repairer_report(repairer, "there is no 'case'; use 'if ... then ... else if ...'");
  for (int depth = 1; depth > 0 && next_kind(repairer) != PP_TOKEN_YYEOF; repairer_skip(repairer))
    depth += (next_kind(repairer) == PP_TOKEN_BEGIN) - (next_kind(repairer) == PP_TOKEN_END);
  insert_empty_block(repairer);
  return true;
}

static bool repair_return(Repairer *repairer) {
  if (!is_word(repairer, repairer->parser->next, "return") ||
      !repairer_accepts(repairer, PP_TOKEN_IF))
    return false;
  repairer_report(repairer, "there is no 'return'; a function assigns its result to its own name");
  skip_rest_of_statement(repairer);
  insert_empty_block(repairer);
  return true;
}

// Reads `forward` as `external`, and doubts the routine, which is about to be declared again.
static bool repair_forward(Repairer *repairer) {
  const Token *token = repairer->parser->next;
  if (!is_word(repairer, token, "forward") || !repairer_accepts(repairer, PP_TOKEN_EXTERNAL))
    return false;
  repairer_report(repairer,
                  "all routines see each other, in any order; remove this 'forward' declaration");
  while (token > repairer->parser->first && token->kind != PP_TOKEN_FUNCTION &&
         token->kind != PP_TOKEN_PROCEDURE)
    token--;
  repairer_doubt(repairer, token + 1);
  repairer_replace(repairer, PP_TOKEN_EXTERNAL);
  return true;
}

static bool repair_missing_formals(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if ((next->kind != ';' && next->kind != ':') || next - repairer->parser->first < 2 ||
      (next[-2].kind != PP_TOKEN_PROCEDURE && next[-2].kind != PP_TOKEN_FUNCTION) ||
      !repairer_accepts(repairer, '('))
    return false;
  repairer_report(repairer, "a routine with no parameters still needs '()' after its name");
  repairer_insert(repairer, '(');
  repairer_insert(repairer, ')');
  return true;
}

bool repair_pascal_habit(Repairer *repairer) {
  return repair_program_files(repairer) || repair_return(repairer) || repair_forward(repairer) ||
         repair_array_bounds(repairer) || repair_var_keyword(repairer) ||
         repair_missing_var(repairer) || repair_const_parameter(repairer) ||
         repair_type_name(repairer) || repair_section(repairer) || repair_initial_value(repairer) ||
         repair_typed_constant(repairer) || repair_subrange(repairer) ||
         repair_bit_operator(repairer) || repair_case(repairer) || repair_missing_formals(repairer);
}
