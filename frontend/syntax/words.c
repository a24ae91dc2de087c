// Settles which names are keywords: those that are not reserved, and those in another letter case.
// A name that the program declares keeps its meaning, except where no name could stand.
#include "frontend/syntax/token.h"

#include "frontend/syntax/grammar.h"

static bool is_spelt(const Token *token, const char *word) {
  return token->kind != PP_TOKEN_STRING && g_ascii_strcasecmp(token->text, word) == 0;
}

GHashTable *token_declared_names(const Token *first, const Token *end) {
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  bool is_in_binding = false;
  for (const Token *token = end; token-- > first;) {
    if (token->kind != PP_TOKEN_NAME) {
      is_in_binding = token->kind == ':' || (is_in_binding && token->kind == ',');
      continue;
    }
    is_in_binding &= token[1].kind != PP_TOKEN_NAME;
    const Token *before = token > first ? token - 1 : end;
    bool is_constant = token[1].kind == '=' && (before->kind == ';' || is_spelt(before, "const"));
    bool is_routine =
        (is_spelt(before, "function") || is_spelt(before, "procedure")) && token[1].kind == '(';
    if (is_in_binding || is_constant || is_routine)
      g_hash_table_add(names, (char *)token->text);
  }
  return names;
}

static bool ends_expression(int kind) {
  return kind == PP_TOKEN_NAME || kind == PP_TOKEN_NUMBER || kind == PP_TOKEN_TRUE ||
         kind == PP_TOKEN_FALSE || kind == PP_TOKEN_INVALID || kind == PP_TOKEN_STRING ||
         kind == ')' || kind == ']';
}

static bool precedes_statement(int kind) {
  return kind == ';' || kind == PP_TOKEN_BEGIN || kind == PP_TOKEN_THEN || kind == PP_TOKEN_ELSE ||
         kind == PP_TOKEN_DO || kind == PP_TOKEN_REPEAT;
}

// Whether a name that starts a statement or a declaration could go on so.
static bool follows_name(int kind) {
  return kind == PP_TOKEN_BECOMES || kind == '[' || kind == '(' || kind == ':' || kind == ',' ||
         kind == '=';
}

// `token` has a neighbour on each side.
static bool acts_as_keyword(const Token *token, int keyword, bool is_declared) {
  int before = token[-1].kind, after = token[1].kind;
  switch (keyword) {
  case PP_TOKEN_FOR: // in `for div 2`, the name is `for`
    return after == PP_TOKEN_NAME && (token[2].kind == PP_TOKEN_BECOMES ||
                                      (!ends_expression(before) && !token_keyword(token[1].text)));
  case PP_TOKEN_EXTERNAL:
    return before == ';' && after == ';';
  case PP_TOKEN_CONST:
    return after == PP_TOKEN_NAME && (before == ';' || before == PP_TOKEN_PROGRAM) &&
           (token[2].kind == '=' || token[2].kind == ':');
  case PP_TOKEN_REPEAT:
    return precedes_statement(before) && (!is_declared || !follows_name(after));
  case PP_TOKEN_UNTIL:
    return ends_expression(before) || before == PP_TOKEN_END || before == PP_TOKEN_BUILTIN ||
           (precedes_statement(before) && (!is_declared || !follows_name(after)));
  case PP_TOKEN_BYTE:
    return before == PP_TOKEN_OF;
  case PP_TOKEN_LONGINT:
    return before == ':' || before == PP_TOKEN_OF;
  default:
    return ends_expression(before);
  }
}

static void settle(Lexer *lexer, Token *token, bool is_first, GHashTable *declared) {
  const char *word = token_keyword_in_any_case(token->text);
  int keyword = word ? token_keyword(word) : 0;
  bool names_program = !is_first && token[-1].kind == PP_TOKEN_PROGRAM && token[1].kind == ';';
  if (!keyword || names_program)
    return;
  bool is_declared = g_hash_table_contains(declared, token->text),
       is_as_spelt = strcmp(word, token->text) == 0;
  if (token_is_reserved(keyword) ? is_declared && !is_first
                                 : is_first || !acts_as_keyword(token, keyword, is_declared))
    return;
  if (!is_as_spelt && !lexer->case_use.begin.line)
    lexer->case_use = token->range;
  if (keyword == PP_TOKEN_LONGINT && lexer->standard == STANDARD_COURSE)
    diagnostics_refuse_addition(lexer->diagnostics, token->range, "'longint'");
  *token = (Token){keyword == PP_TOKEN_LONGINT ? PP_TOKEN_INTEGER : keyword, token->range, word};
}

void lexer_finish(Lexer *lexer) {
  guint count = lexer->tokens->len;
  Position end =
      count ? g_array_index(lexer->tokens, Token, count - 1).range.end : (Position){0, 1, 1};
  lexer->range = (Range){end, end};
  lexer_add(lexer, PP_TOKEN_YYEOF, "");
  Token *tokens = &g_array_index(lexer->tokens, Token, 0);
  g_autoptr(GHashTable) declared = token_declared_names(tokens, tokens + count);
  lexer->case_use = (Range){0};
  for (guint i = 0; i < count; i++)
    if (tokens[i].kind == PP_TOKEN_NAME)
      settle(lexer, &tokens[i], i == 0, declared);
}
