// Says, in the user's words, what the grammar expected.
#include "frontend/syntax/parser.h"

// What is missing belongs after the previous token, which may be lines above the next one.
static Range gap_before_next(const Parser *parser) {
  Position end = parser->next[-1].range.end;
  return (Range){end, end};
}

static char *describe(const Token *token) {
  if (token->kind == PP_TOKEN_YYEOF)
    return g_strdup("the end of the file");
  if (token->kind == PP_TOKEN_STRING || !*token->text)
    return g_strdup("this");
  return g_strdup_printf("'%.40s'", token->text);
}

static void add_punctuation(const Parser *parser, GPtrArray *choices) {
  static const int KINDS[] = {PP_TOKEN_BECOMES,
                              ',',
                              ':',
                              ')',
                              ']',
                              PP_TOKEN_THEN,
                              PP_TOKEN_DO,
                              PP_TOKEN_TO,
                              PP_TOKEN_DOWNTO,
                              PP_TOKEN_OF,
                              ';',
                              PP_TOKEN_END,
                              PP_TOKEN_UNTIL,
                              '.',
                              PP_TOKEN_VAR,
                              PP_TOKEN_FUNCTION,
                              PP_TOKEN_PROCEDURE,
                              PP_TOKEN_BEGIN,
                              PP_TOKEN_ARRAY};
  static const int LAST_RESORTS[] = {'(', '['};
  for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
    if (parser_accepts(parser, KINDS[i]))
      g_ptr_array_add(choices, g_strdup_printf("'%s'", token_spelling(KINDS[i])));
  for (size_t i = 0; i < G_N_ELEMENTS(LAST_RESORTS) && choices->len == 0; i++)
    if (parser_accepts(parser, LAST_RESORTS[i]))
      g_ptr_array_add(choices, g_strdup_printf("'%s'", token_spelling(LAST_RESORTS[i])));
}

static char *describe_expected(const Parser *parser) {
  if (parser_accepts(parser, PP_TOKEN_IF))
    return g_strdup("a statement");
  if (parser_accepts(parser, PP_TOKEN_NUMBER))
    return g_strdup("an expression");
  if (parser_accepts(parser, PP_TOKEN_INTEGER))
    return g_strdup("a type ('integer', 'boolean' or 'array of ...')");
  if (parser_accepts(parser, PP_TOKEN_YYEOF))
    return g_strdup("the end of the file");

  g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(g_free);
  if (parser_accepts(parser, PP_TOKEN_NAME))
    g_ptr_array_add(choices, g_strdup("a name"));
  add_punctuation(parser, choices);
  GString *text = g_string_new("");
  for (guint i = 0; i < choices->len; i++) {
    const char *separator = i == 0 ? "" : i + 1 == choices->len ? " or " : ", ";
    g_string_append_printf(text, "%s%s", separator, (char *)choices->pdata[i]);
  }
  return g_string_free(text, false);
}

static bool is_comparison(int kind) {
  return kind == '<' || kind == '>' || kind == '=' || kind == PP_TOKEN_LESS_EQUAL ||
         kind == PP_TOKEN_GREATER_EQUAL || kind == PP_TOKEN_NOT_EQUAL;
}

// A cause that is more helpful than a list of what was expected, or NULL.
static const char *known_cause(const Parser *parser) {
  int kind = parser->next->kind;
  if (is_comparison(kind) && parser_accepts(parser, '+'))
    return "comparisons do not chain; write 'a < b and b < c'";
  if (kind == ',' && parser_accepts(parser, ']'))
    return "an array takes one index at a time; write 'a[i][j]'";
  if (kind == PP_TOKEN_BECOMES && parser->next[-1].kind == ')')
    return "a call cannot be assigned; an element is written 'a[i]', and a function's result is "
           "its name alone";
  if (parser->next[-1].kind == PP_TOKEN_BUILTIN &&
      (kind == PP_TOKEN_NAME || kind == PP_TOKEN_NUMBER || kind == PP_TOKEN_STRING))
    return "a call needs parentheses around its arguments, as in 'writeln(x)'";
  if (kind == ':' && parser_accepts(parser, ',') && parser_accepts(parser, '+'))
    return "values are written with no field width; remove the ':' and the width";
  if (kind != PP_TOKEN_YYEOF && parser_accepts(parser, '.'))
    return "the main block ends here, but the text goes on; an 'end' is extra, or a 'begin' is "
           "missing";
  if (kind == '.' && parser->next[-1].kind == PP_TOKEN_END && parser_accepts(parser, ';'))
    return "a routine ends with 'end;'; the main block comes last, and ends with 'end.'";
  if (kind == PP_TOKEN_CONST)
    return "one 'const' section comes first, before 'var'";
  if (kind == PP_TOKEN_VAR && parser_accepts(parser, PP_TOKEN_IF))
    return "variables are declared in a 'var' section, before 'begin'";
  if (kind == PP_TOKEN_ELSE && parser_accepts(parser, ';'))
    return "this 'else' has no 'if'; several statements after 'then' need 'begin' and 'end'";
  if ((kind == PP_TOKEN_FUNCTION || kind == PP_TOKEN_PROCEDURE) &&
      parser_accepts(parser, PP_TOKEN_BEGIN))
    return "routines do not nest, and need no forward declaration; expected 'begin'";
  if (kind == PP_TOKEN_VAR && parser_accepts(parser, PP_TOKEN_FUNCTION))
    return "global variables are declared once, before all routines";
  return NULL;
}

void parser_report_unexpected(const Parser *parser) {
  const Token *token = parser->next;
  const char *cause = known_cause(parser);
  g_autofree char *expected = describe_expected(parser);
  g_autofree char *found = describe(token);
  bool wants_only_name =
      parser_accepts(parser, PP_TOKEN_NAME) && !parser_accepts(parser, PP_TOKEN_NUMBER);
  if (cause)
    diagnostics_error(parser->diagnostics, token->range, "%s", cause);
  else if (wants_only_name && token->kind != PP_TOKEN_STRING && token_keyword(token->text) &&
           !parser_accepts(parser, PP_TOKEN_BEGIN))
    diagnostics_error(parser->diagnostics, token->range, "expected %s, but %s is a keyword",
                      expected, found);
  else
    diagnostics_error(parser->diagnostics, token->range, "expected %s before %s", expected, found);
}

void parser_report_missing(const Parser *parser, int kind) {
  g_autofree char *found = describe(parser->next);
  if (kind == '.')
    diagnostics_error(parser->diagnostics, gap_before_next(parser),
                      "expected '.' after the program's last 'end'");
  else
    diagnostics_error(parser->diagnostics, gap_before_next(parser), "expected '%s' before %s",
                      token_spelling(kind), found);
  g_autofree char *fix =
      g_strconcat(token_is_reserved(kind) ? " " : "", token_spelling(kind), NULL);
  diagnostics_fix(parser->diagnostics, gap_before_next(parser), fix);
}
