// The source has been parsed, so this follows its tokens by recursive descent, and meets no
// mistake. Each declaration and statement starts a line. Inside one, the author's own line breaks
// stay.
#include "irgen/tools/editor/format.h"

#include "frontend/syntax/grammar.h"
#include "frontend/syntax/parse.h"

enum { INDENT = 2, CONTINUATION = 2, DEEPEST = 40 }; // all but the first count levels

typedef struct {
  const Source *source;
  const Token *next, *previous; // either may be a comment
  const Token *code;            // the latest token that was none
  bool is_after_sign;           // that was a unary minus
  bool is_in_heading;
  int depth;         // of the line that is being written
  int comment_depth; // for comments before the next line; -1 unless the next token starts one
  bool wants_paragraph;
  GString *out;
} Formatter;

static const Token *next_code(const Formatter *formatter) {
  const Token *token = formatter->next;
  while (token->kind == PP_TOKEN_COMMENT)
    token++;
  return token;
}

static bool is_next(const Formatter *formatter, int kind) {
  return next_code(formatter)->kind == kind;
}

static bool ends_operand(int kind) {
  return kind == PP_TOKEN_NAME || kind == PP_TOKEN_BUILTIN || kind == PP_TOKEN_NUMBER ||
         kind == PP_TOKEN_STRING || kind == PP_TOKEN_TRUE || kind == PP_TOKEN_FALSE ||
         kind == ')' || kind == ']';
}

static bool is_among(int kind, const char *signs) {
  return kind <= CHAR_MAX && strchr(signs, kind);
}

static bool needs_space(const Formatter *formatter) {
  int before = formatter->previous->kind, kind = formatter->next->kind;
  if (is_among(kind, ",;.)]") || is_among(before, "([") ||
      (before == '-' && formatter->is_after_sign && kind != '-'))
    return false;
  return !is_among(kind, "([") || !ends_operand(before) || formatter->is_in_heading;
}

static int line_breaks_before(const Token *token, const Token *previous) {
  return previous ? token->range.begin.line - previous->range.end.line : 0;
}

static void break_line(Formatter *formatter, int depth) {
  int count =
      MAX(line_breaks_before(formatter->next, formatter->previous), 1 + formatter->wants_paragraph);
  for (int i = 0; formatter->previous && i < count; i++)
    g_string_append_c(formatter->out, '\n');
  g_string_append_printf(formatter->out, "%*s", INDENT * MIN(depth, DEEPEST), "");
  formatter->wants_paragraph = false;
}

static void copy_token(Formatter *formatter) {
  Range range = formatter->next->range;
  g_string_append_len(formatter->out, formatter->source->text + range.begin.offset,
                      range.end.offset - range.begin.offset);
  formatter->previous = formatter->next++;
}

// One at the end of a line keeps its distance, since it may be aligned with others.
static void put_comment(Formatter *formatter) {
  const Token *previous = formatter->previous;
  if (!previous || line_breaks_before(formatter->next, previous) > 0)
    break_line(formatter, formatter->comment_depth >= 0 ? formatter->comment_depth
                                                        : formatter->depth + CONTINUATION);
  else
    g_string_append_printf(formatter->out, "%*s",
                           MAX(1, formatter->next->range.begin.column - previous->range.end.column),
                           "");
  copy_token(formatter);
}

// Writes the next token, and the comments before it.
static void put(Formatter *formatter) {
  while (formatter->next->kind == PP_TOKEN_COMMENT)
    put_comment(formatter);
  const Token *token = formatter->next;
  bool was_broken = line_breaks_before(token, formatter->previous) > 0;
  if (formatter->comment_depth >= 0)
    break_line(formatter, formatter->depth);
  else if (was_broken && (!is_among(token->kind, ",;.") || formatter->previous != formatter->code))
    break_line(formatter, formatter->depth + CONTINUATION);
  else if (needs_space(formatter))
    g_string_append_c(formatter->out, ' ');
  formatter->comment_depth = -1;
  formatter->is_after_sign = token->kind == '-' && !ends_operand(formatter->code->kind);
  formatter->code = token;
  copy_token(formatter);
}

static void start_line(Formatter *formatter, int depth) {
  formatter->depth = formatter->comment_depth = depth;
}

// A comment before `end` or `until` belongs to the statements above it.
static void put_closing(Formatter *formatter, int depth) {
  start_line(formatter, depth);
  formatter->comment_depth = depth + 1;
  put(formatter);
}

static void put_through(Formatter *formatter, int kind) {
  do
    put(formatter);
  while (formatter->code->kind != kind);
}

static bool is_at_end_of_statement(const Formatter *formatter) {
  return is_next(formatter, ';') || is_next(formatter, PP_TOKEN_END) ||
         is_next(formatter, PP_TOKEN_ELSE) || is_next(formatter, PP_TOKEN_UNTIL);
}

static void put_statement(Formatter *formatter, int depth);

static void put_line(Formatter *formatter, int depth) {
  if (is_at_end_of_statement(formatter))
    return;
  start_line(formatter, depth);
  put_statement(formatter, depth);
}

// A `begin` stands under the word that it belongs to.
static void put_body(Formatter *formatter, int depth) {
  put_line(formatter, depth + !is_next(formatter, PP_TOKEN_BEGIN));
}

static void put_if(Formatter *formatter, int depth) {
  put_through(formatter, PP_TOKEN_THEN);
  put_body(formatter, depth);
  if (!is_next(formatter, PP_TOKEN_ELSE))
    return;
  start_line(formatter, depth);
  put(formatter);
  if (formatter->next->kind == PP_TOKEN_IF &&
      line_breaks_before(formatter->next, formatter->previous) == 0)
    put_if(formatter, depth);
  else
    put_body(formatter, depth);
}

static void put_statement(Formatter *formatter, int depth) {
  if (is_next(formatter, PP_TOKEN_IF)) {
    put_if(formatter, depth);
  } else if (is_next(formatter, PP_TOKEN_WHILE) || is_next(formatter, PP_TOKEN_FOR)) {
    put_through(formatter, PP_TOKEN_DO);
    put_body(formatter, depth);
  } else {
    bool is_block = is_next(formatter, PP_TOKEN_BEGIN),
         has_list = is_block || is_next(formatter, PP_TOKEN_REPEAT);
    do {
      put(formatter);
      if (has_list)
        put_line(formatter, depth + 1);
    } while (has_list && is_next(formatter, ';'));
    if (has_list)
      put_closing(formatter, depth);
    while (!is_block && !is_at_end_of_statement(formatter))
      put(formatter);
  }
}

// A declaration that is alone may stay on the line of its `var` or `const`.
static bool stays_beside_keyword(const Formatter *formatter) {
  const Token *token = formatter->next;
  while (token->kind != ';')
    token++;
  for (token++; token->kind == PP_TOKEN_COMMENT;)
    token++;
  return token->kind != PP_TOKEN_NAME &&
         line_breaks_before(next_code(formatter), formatter->code) == 0;
}

static void put_declarations(Formatter *formatter) {
  while (is_next(formatter, PP_TOKEN_CONST) || is_next(formatter, PP_TOKEN_VAR)) {
    start_line(formatter, 0);
    put(formatter);
    if (stays_beside_keyword(formatter))
      put_through(formatter, ';');
    while (is_next(formatter, PP_TOKEN_NAME)) {
      start_line(formatter, 1);
      put_through(formatter, ';');
    }
  }
}

// With a blank line, unless there is one among the comments before it.
static void start_paragraph(Formatter *formatter) {
  formatter->wants_paragraph = true;
  const Token *previous = formatter->previous;
  for (const Token *token = formatter->next; token <= next_code(formatter); previous = token++)
    formatter->wants_paragraph &= line_breaks_before(token, previous) < 2;
}

static void put_block(Formatter *formatter) {
  put_line(formatter, 0);
  put(formatter); // its ';' or '.'
}

static void put_routine(Formatter *formatter) {
  start_line(formatter, 0);
  formatter->is_in_heading = true;
  put_through(formatter, ')');
  formatter->is_in_heading = false;
  put_through(formatter, ';');
  put_declarations(formatter);
  if (is_next(formatter, PP_TOKEN_EXTERNAL))
    put_through(formatter, ';');
  else
    put_block(formatter);
}

// What follows the final dot is no part of the program, and stays as it is.
static void put_program(Formatter *formatter) {
  put(formatter);
  if (is_next(formatter, PP_TOKEN_NAME))
    put_through(formatter, ';');
  put_declarations(formatter);
  if (!is_next(formatter, PP_TOKEN_BEGIN))
    start_paragraph(formatter);
  while (!is_next(formatter, PP_TOKEN_BEGIN)) {
    put_routine(formatter);
    start_paragraph(formatter);
  }
  put_block(formatter);
  GString *out = formatter->out;
  int end = formatter->code->range.end.offset;
  g_string_append_len(out, formatter->source->text + end, formatter->source->length - end);
  while (g_ascii_isspace(out->str[out->len - 1]))
    g_string_truncate(out, out->len - 1);
  g_string_append_c(out, '\n');
}

bool format_source(const Source *source, GString *out) {
  Arena *arena = arena_new();
  Diagnostics *diagnostics = diagnostics_new(source, WARNINGS_HIDDEN);
  pp_parse(arena, source, STANDARD_PPC, diagnostics);
  diagnostics_refuse_whole(diagnostics);
  if (!diagnostics_error_count(diagnostics) && (int)strlen(source->text) < source->length)
    diagnostics_error(diagnostics, (Range){0}, "the file has a zero byte, so it is not laid out");
  bool has_parsed = diagnostics_publish(diagnostics);
  g_autoptr(GArray) tokens = has_parsed ? pp_tokens(arena, source) : NULL;
  const Token *first = tokens ? (const Token *)tokens->data : NULL;
  if (first)
    put_program(&(Formatter){source, first, .code = first, .out = out});
  diagnostics_free(diagnostics);
  arena_free(arena);
  return has_parsed;
}
