// Other courses have their own Pseudo-Pascal. A file in one of those gets one message, not a
// cascade.
#include "frontend/syntax/repair/repair.h"

#define OUR_FORM                                                                                   \
  "'program var t : array of integer; begin t := new array of integer [3]; readln(t[0]) end.'"

static bool is_old_allocation(const Token *token) {
  if (token->kind != PP_TOKEN_NAME || strcmp(token->text, "alloc") != 0 || token[1].kind != '(' ||
      token[-1].kind == PP_TOKEN_FUNCTION || token[-1].kind == PP_TOKEN_PROCEDURE)
    return false;
  int depth = 1;
  for (token += 2;
       depth > 0 && token->kind != ':' && token->kind != ';' && token->kind != PP_TOKEN_YYEOF;
       token++)
    depth += (token->kind == '(') - (token->kind == ')');
  return depth == 1 && token->kind == ':';
}

static bool is_old_ending(const Token *token) {
  return token->kind == PP_TOKEN_END && token[1].kind == ';' && token[2].kind == ';' &&
         token[3].kind == PP_TOKEN_YYEOF;
}

bool report_other_dialect(const Parser *parser) {
  const Token *first = parser->first, *old = NULL;
  bool has_block = false, has_statement = false;
  for (const Token *token = first; token->kind != PP_TOKEN_YYEOF; token++) {
    if (!old && token > first && (is_old_allocation(token) || is_old_ending(token)))
      old = token;
    has_block |= token->kind == PP_TOKEN_BEGIN;
    has_statement |= token->kind == PP_TOKEN_BECOMES;
  }
  bool is_bare = first->kind == PP_TOKEN_VAR && has_statement && !has_block;
  if (!old && !is_bare)
    return false;
  diagnostics_discard(parser->diagnostics);
  if (old)
    diagnostics_error(parser->diagnostics, old->range,
                      "this is the course's older dialect, with 'alloc(n : integer)' and a final "
                      "'end;;'; ppc's form is " OUR_FORM);
  else
    diagnostics_error(parser->diagnostics, first->range,
                      "this is another dialect of Pseudo-Pascal, with no 'program', 'function' or "
                      "'begin'; ppc's form is " OUR_FORM);
  return true;
}
