// The state that the grammar, its driver and the repairs share.
#pragma once

#include "frontend/syntax/grammar.h"
#include "frontend/syntax/token.h"

enum { TOKEN_KIND_COUNT = PP_TOKEN_UNARY_MINUS + 1 };

// Which kinds of token could come next. It is worked out once a token, and only on demand.
typedef struct {
  bool is_current;
  bool kinds[TOKEN_KIND_COUNT];
} Expected;

struct Parser {
  Arena *arena;
  const Source *source;
  Diagnostics *diagnostics;
  GHashTable *doubtful_names;
  const Token *first, *next; // `next` is not pushed yet
  pp_grammar_pstate *state;
  Expected *expected;
  int status; // YYPUSH_MORE until the grammar has finished
  bool saw_syntax_error;
  bool is_too_deep;
  PpProgram *program;
};

// Whether a token of this kind could come next. At least one token must have been pushed.
bool parser_accepts(const Parser *parser, int kind);
void grammar_find_expected(pp_grammar_pstate *state, bool is_expected[TOKEN_KIND_COUNT]);

void parser_push(Parser *parser, Token token);
void parser_report_nesting(Parser *parser, Range range);

// Pushes all the tokens of a program that has syntax errors, and reports these.
void parser_push_with_repairs(Parser *parser);

// Reports that `parser->next` cannot come next, and says what could.
void parser_report_unexpected(const Parser *parser);
// Reports that a token of this kind is missing before `parser->next`.
void parser_report_missing(const Parser *parser, int kind);
