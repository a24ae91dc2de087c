// Repairs keywords. `whlie` is a valid name, so it is a slip only if nothing of that name is
// declared.
#include "frontend/syntax/repair/repair.h"

#include <string.h>

// Whether a misspelt keyword explains the next two tokens better than an undeclared name does.
static bool is_likelier_than_name(const Repairer *repairer, int keyword) {
  const Token *after = repairer->parser->next + 1;
  int kind = after->kind;
  if (keyword == PP_TOKEN_BUILTIN || kind == PP_TOKEN_BECOMES || kind == '[')
    return false;
  if (kind == '(')
    return keyword == PP_TOKEN_WHILE || !repairer_accepts(repairer, PP_TOKEN_NAME);
  return !repairer_accepts(repairer, PP_TOKEN_NAME) || keyword == PP_TOKEN_END ||
         kind == PP_TOKEN_NAME || kind == PP_TOKEN_NUMBER || kind == PP_TOKEN_NOT ||
         token_starts_statement(after);
}

static bool repair_else_if(Repairer *repairer) {
  const char *word = repairer->parser->next->text;
  if ((strcmp(word, "elseif") != 0 && strcmp(word, "elsif") != 0 && strcmp(word, "elif") != 0) ||
      !repairer_accepts(repairer, PP_TOKEN_ELSE))
    return false;
  repairer_report(repairer, "write 'else if', as two words");
  diagnostics_fix(repairer->parser->diagnostics, repairer->parser->next->range, "else if");
  repairer_insert(repairer, PP_TOKEN_ELSE);
  repairer_replace(repairer, PP_TOKEN_IF);
  return true;
}

bool repair_keyword(Repairer *repairer) {
  Parser *parser = repairer->parser;
  Token token = *parser->next;
  if (token.kind != PP_TOKEN_NAME || g_hash_table_contains(repairer->declared_names, token.text))
    return false;
  bool is_first = parser->next == parser->first;
  if (!is_first && repair_else_if(repairer))
    return true;
  const char *word = token_nearest_keyword(token.text);
  int keyword = word && strcmp(word, token.text) != 0 ? token_keyword(word) : 0;
  if (!keyword || !(is_first ? keyword == PP_TOKEN_PROGRAM : repairer_accepts(repairer, keyword)))
    return false;
  if (!is_first && !is_likelier_than_name(repairer, keyword))
    return false;
  diagnostics_error(parser->diagnostics, token.range, "'%s' is not a keyword; did you mean '%s'?",
                    token.text, word);
  diagnostics_fix(parser->diagnostics, token.range, word);
  repairer_push(repairer, (Token){keyword, token.range, word});
  parser->next++;
  return true;
}
