// Parses a program that has syntax errors. Before each token is pushed, the repairs get a look at
// it; what none of them knows is reported plainly and left to the grammar's `error` rules.
#include "frontend/syntax/repair/repair.h"

#include <string.h>

bool repairer_accepts(const Repairer *repairer, int kind) {
  const Parser *parser = repairer->parser;
  return parser->status == YYPUSH_MORE && parser_accepts(parser, kind);
}

static int indentation(const Source *source, int line) {
  int length;
  return (int)strspn(source_line(source, line, &length), " \t");
}

static const Token *innermost_begin(const Repairer *repairer) {
  return g_array_index(repairer->open_blocks, const Token *, repairer->open_blocks->len - 1);
}

static void track_blocks(Repairer *repairer, Token token) {
  GArray *open = repairer->open_blocks;
  const Source *source = repairer->parser->source;
  if (token.kind == PP_TOKEN_BEGIN)
    g_array_append_val(open, repairer->parser->next);
  if (token.kind != PP_TOKEN_END || open->len == 0)
    return;
  Range opening = innermost_begin(repairer)->range;
  g_array_set_size(open, open->len - 1);
  if (open->len == 0)
    repairer->suspect_block = (Range){0};
  else if (!repairer->suspect_block.begin.line &&
           indentation(source, token.range.begin.line) < indentation(source, opening.begin.line))
    repairer->suspect_block = opening;
}

void repairer_push(Repairer *repairer, Token token) {
  track_blocks(repairer, token);
  parser_push(repairer->parser, token);
}

void repairer_insert(Repairer *repairer, int kind) {
  repairer_push(repairer, (Token){kind, repairer->parser->next->range, ""});
}

void repairer_replace(Repairer *repairer, int kind) {
  repairer_insert(repairer, kind);
  repairer_skip(repairer);
}

void repairer_doubt(const Repairer *repairer, const Token *token) {
  if (token->kind == PP_TOKEN_NAME)
    g_hash_table_add(repairer->parser->doubtful_names, (char *)token->text);
}

void repairer_skip(Repairer *repairer) {
  Parser *parser = repairer->parser;
  repairer_doubt(repairer, parser->next);
  parser->next += parser->next->kind != PP_TOKEN_YYEOF;
}

void repairer_report(const Repairer *repairer, const char *message) {
  diagnostics_error(repairer->parser->diagnostics, repairer->parser->next->range, "%s", message);
}

// Reports the next token, offers one of this kind as the fix, and pushes that in its place.
static void repairer_correct(Repairer *repairer, int kind, const char *message) {
  repairer_report(repairer, message);
  diagnostics_fix(repairer->parser->diagnostics, repairer->parser->next->range,
                  token_spelling(kind));
  repairer_replace(repairer, kind);
}

static bool repair_semicolon_before_else(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if (next->kind != ';' || next[1].kind != PP_TOKEN_ELSE ||
      !repairer_accepts(repairer, PP_TOKEN_ELSE))
    return false;
  repairer_report(repairer, "no ';' goes before 'else': it ends the 'if' statement; remove it");
  diagnostics_fix(repairer->parser->diagnostics, next->range, "");
  repairer_skip(repairer);
  return true;
}

// The main block must end with a dot, and the `end` of a routine must not.
static bool repair_final_semicolon(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if (next->kind != ';' || next[1].kind != PP_TOKEN_YYEOF || !repairer_accepts(repairer, '.'))
    return false;
  repairer_correct(repairer, '.', "the program ends with 'end.', not 'end;'");
  return true;
}

static bool repair_wrong_token(Repairer *repairer) {
  static const struct {
    int found, meant;
    const char *message;
  } SLIPS[] = {
      {'=', PP_TOKEN_BECOMES, "write ':=' to assign; '=' compares"},
      {PP_TOKEN_DO, PP_TOKEN_THEN, "an 'if' takes 'then', not 'do'"},
      {PP_TOKEN_THEN, PP_TOKEN_DO, "a loop takes 'do', not 'then'"},
  };
  const Token *next = repairer->parser->next;
  for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++)
    if (next->kind == SLIPS[i].found && repairer_accepts(repairer, SLIPS[i].meant)) {
      repairer_correct(repairer, SLIPS[i].meant, SLIPS[i].message);
      return true;
    }
  bool is_in_condition =
      repairer_accepts(repairer, PP_TOKEN_THEN) || repairer_accepts(repairer, PP_TOKEN_DO);
  if (next->kind != PP_TOKEN_BECOMES || !is_in_condition)
    return false;
  repairer_correct(repairer, '=', "write '=' to compare; ':=' assigns");
  return true;
}

// Whether the ';' is inside a parenthesis that its line goes on to close.
static bool separates_arguments(const Token *semicolon) {
  int depth = 1;
  for (const Token *token = semicolon + 1;
       depth > 0 && token->kind != PP_TOKEN_YYEOF &&
       token->range.begin.line == semicolon->range.begin.line && token - semicolon < 100;
       token++)
    depth += (token->kind == '(') - (token->kind == ')');
  return depth == 0;
}

static bool repair_arguments(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if (next->kind != ';' || !repairer_accepts(repairer, ',') || !repairer_accepts(repairer, ')') ||
      !separates_arguments(next))
    return false;
  repairer_correct(repairer, ',', "write ',' between arguments, not ';'");
  return true;
}

static bool repair_heading(Repairer *repairer) {
  const Token *next = repairer->parser->next;
  if (repairer->open_blocks->len > 0)
    return false;
  if (next->kind == ',' && repairer_accepts(repairer, ')') && repairer_accepts(repairer, ';')) {
    repairer_correct(repairer, ';',
                     "write ';' between parameters that each have their type, not ','");
    return true;
  }
  if (next->kind != ';' || next[-1].kind != ')' || !repairer_accepts(repairer, ':'))
    return false;
  repairer_report(repairer, "a function needs a result type, as in ': integer'; a routine with no "
                            "result is a 'procedure'");
  repairer_insert(repairer, ':');
  repairer_insert(repairer, PP_TOKEN_INVALID_TYPE);
  return true;
}

static bool starts_part_of_program(int kind) {
  return kind == PP_TOKEN_FUNCTION || kind == PP_TOKEN_PROCEDURE || kind == PP_TOKEN_YYEOF;
}

static bool repair_missing_end(Repairer *repairer) {
  const Parser *parser = repairer->parser;
  if (repairer->open_blocks->len == 0 || !repairer_accepts(repairer, PP_TOKEN_END))
    return false;
  int kind = parser->next->kind;
  const Token *begin = innermost_begin(repairer);
  bool ends_arm = kind == PP_TOKEN_ELSE && begin > parser->first && begin[-1].kind == PP_TOKEN_THEN;
  bool ends_program = kind == '.' && parser->next[1].kind == PP_TOKEN_YYEOF;
  if (!ends_arm && !ends_program && !starts_part_of_program(kind))
    return false;
  parser_report_missing(parser, PP_TOKEN_END);
  Range suspect = repairer->suspect_block;
  if (suspect.begin.line)
    diagnostics_note(parser->diagnostics, suspect, "by its indentation, this 'begin' has no 'end'");
  else
    diagnostics_note(parser->diagnostics, begin->range, "to close this 'begin'");
  repairer_insert(repairer, PP_TOKEN_END);
  return true;
}

bool token_starts_statement(const Token *token) {
  int kind = token->kind;
  if (kind == PP_TOKEN_NAME) {
    int second = token[1].kind;
    return token->range.begin.line > token[-1].range.end.line || second == PP_TOKEN_BECOMES ||
           second == ':';
  }
  return kind == PP_TOKEN_BEGIN || kind == PP_TOKEN_IF || kind == PP_TOKEN_WHILE ||
         kind == PP_TOKEN_FOR || kind == PP_TOKEN_REPEAT || kind == PP_TOKEN_BUILTIN;
}

// Returns the token that is missing before `next`, or 0.
static int missing_token(const Repairer *repairer, const Token *next) {
  int kind = next->kind;
  bool starts_something =
      token_starts_statement(next) || starts_part_of_program(kind) || kind == PP_TOKEN_VAR;
  bool starts_type = kind == PP_TOKEN_INTEGER || kind == PP_TOKEN_BOOLEAN || kind == PP_TOKEN_ARRAY;
  bool ends_something = kind == ';' || kind == PP_TOKEN_END || kind == PP_TOKEN_ELSE ||
                        kind == PP_TOKEN_THEN || kind == PP_TOKEN_DO;
  if (kind == PP_TOKEN_YYEOF && repairer_accepts(repairer, '.'))
    return '.';
  if (starts_type && repairer_accepts(repairer, ':'))
    return ':';
  if (token_starts_statement(next) && repairer_accepts(repairer, PP_TOKEN_THEN))
    return PP_TOKEN_THEN;
  if (token_starts_statement(next) && repairer_accepts(repairer, PP_TOKEN_DO))
    return PP_TOKEN_DO;
  if (kind == PP_TOKEN_END && repairer_accepts(repairer, PP_TOKEN_UNTIL))
    return 0;
  // Where a statement may start, a ';' would only end an empty one, again and again.
  if (starts_something && repairer_accepts(repairer, ';') &&
      !repairer_accepts(repairer, PP_TOKEN_IF))
    return ';';
  if (ends_something && !repairer_accepts(repairer, PP_TOKEN_NAME))
    return repairer_accepts(repairer, ')') ? ')' : repairer_accepts(repairer, ']') ? ']' : 0;
  return 0;
}

static bool repair_missing_token(Repairer *repairer) {
  int kind = missing_token(repairer, repairer->parser->next);
  if (!kind)
    return false;
  parser_report_missing(repairer->parser, kind);
  repairer_insert(repairer, kind);
  return true;
}

// The string swallowed the rest of its line, and with it the end of its statement.
static bool repair_open_string(Repairer *repairer) {
  if (repairer->parser->next->kind != PP_TOKEN_OPEN_STRING ||
      !repairer_accepts(repairer, PP_TOKEN_INVALID))
    return false;
  repairer_replace(repairer, PP_TOKEN_INVALID);
  while (repairer_accepts(repairer, ')'))
    repairer_insert(repairer, ')');
  if (token_starts_statement(repairer->parser->next) && repairer_accepts(repairer, ';'))
    repairer_insert(repairer, ';');
  return true;
}

// The grammar may drop all that precedes the error on its line, declarations included.
static void start_recovery(Repairer *repairer) {
  const Parser *parser = repairer->parser;
  parser_report_unexpected(parser);
  int line = parser->next[-1].range.begin.line;
  for (const Token *token = parser->next - 1; token > parser->first; token--) {
    if (token->range.begin.line != line || token->kind == PP_TOKEN_BEGIN ||
        (token->kind == ';' && repairer->open_blocks->len > 0))
      break;
    repairer_doubt(repairer, token);
  }
  repairer->is_recovering = true;
  if (repairer->open_blocks->len == 0 && starts_part_of_program(parser->next->kind))
    repairer->parser->status = 1; // which blocks belong to which routine is now anyone's guess
}

static void take_next_token(Repairer *repairer) {
  Parser *parser = repairer->parser;
  if (repair_keyword(repairer) || repair_semicolon_before_else(repairer))
    return;
  if (!repairer->is_recovering && repair_pascal_habit(repairer))
    return;
  if (repairer_accepts(repairer, parser->next->kind)) {
    repairer->is_recovering = false;
  } else if (!repairer->is_recovering) {
    if (repair_open_string(repairer) || repair_wrong_token(repairer) || repair_heading(repairer) ||
        repair_arguments(repairer) || repair_final_semicolon(repairer) ||
        repair_missing_end(repairer) || repair_missing_token(repairer))
      return;
    start_recovery(repairer);
  }
  if (repairer->is_recovering)
    repairer_doubt(repairer, parser->next);
  repairer_push(repairer, *parser->next);
  parser->next += parser->next->kind != PP_TOKEN_YYEOF;
}

void parser_push_with_repairs(Parser *parser) {
  if (report_other_dialect(parser))
    return;
  const Token *end = parser->first;
  while (end->kind != PP_TOKEN_YYEOF)
    end++;
  g_autoptr(GHashTable) declared_names = token_declared_names(parser->first, end);
  g_autoptr(GArray) open_blocks = g_array_new(false, false, sizeof(Token *));
  Repairer repairer = {.parser = parser, declared_names, open_blocks};
  if (parser->next->kind == PP_TOKEN_PROGRAM) {
    repairer_replace(&repairer, PP_TOKEN_PROGRAM);
  } else if (!repair_keyword(&repairer)) {
    repairer_report(&repairer, "a program starts with the word 'program'");
    int kind = parser->next->kind;
    if (kind != PP_TOKEN_VAR && kind != PP_TOKEN_CONST && kind != PP_TOKEN_BEGIN &&
        kind != PP_TOKEN_FUNCTION && kind != PP_TOKEN_PROCEDURE)
      return;
    repairer_insert(&repairer, PP_TOKEN_PROGRAM);
  }
  while (parser->status == YYPUSH_MORE)
    take_next_token(&repairer);
}
