// Makes tokens of what the scanner matched: keywords, names, numbers and strings.
#include "frontend/syntax/token.h"

#include "frontend/support/spelling.h"
#include "frontend/syntax/grammar.h"

#include <string.h>

typedef struct {
  const char *text;
  int kind;
} Spelling;

static const Spelling KEYWORDS[] = {
    {"and", PP_TOKEN_AND},
    {"array", PP_TOKEN_ARRAY},
    {"begin", PP_TOKEN_BEGIN},
    {"boolean", PP_TOKEN_BOOLEAN},
    {"do", PP_TOKEN_DO},
    {"else", PP_TOKEN_ELSE},
    {"end", PP_TOKEN_END},
    {"false", PP_TOKEN_FALSE},
    {"function", PP_TOKEN_FUNCTION},
    {"if", PP_TOKEN_IF},
    {"integer", PP_TOKEN_INTEGER},
    {"new", PP_TOKEN_NEW},
    {"not", PP_TOKEN_NOT},
    {"of", PP_TOKEN_OF},
    {"or", PP_TOKEN_OR},
    {"procedure", PP_TOKEN_PROCEDURE},
    {"program", PP_TOKEN_PROGRAM},
    {"readln", PP_TOKEN_BUILTIN},
    {"then", PP_TOKEN_THEN},
    {"true", PP_TOKEN_TRUE},
    {"var", PP_TOKEN_VAR},
    {"while", PP_TOKEN_WHILE},
    {"write", PP_TOKEN_BUILTIN},
    {"writeln", PP_TOKEN_BUILTIN},
    {0},
};

// These are keywords only where a name could not stand.
static const Spelling UNRESERVED_WORDS[] = {
    {"byte", PP_TOKEN_BYTE},       {"const", PP_TOKEN_CONST},       {"div", PP_TOKEN_DIV},
    {"downto", PP_TOKEN_DOWNTO},   {"external", PP_TOKEN_EXTERNAL}, {"for", PP_TOKEN_FOR},
    {"longint", PP_TOKEN_LONGINT}, {"mod", PP_TOKEN_MOD},           {"repeat", PP_TOKEN_REPEAT},
    {"to", PP_TOKEN_TO},           {"until", PP_TOKEN_UNTIL},       {0},
};

static const Spelling PUNCTUATION[] = {
    {":=", PP_TOKEN_BECOMES},
    {";", ';'},
    {":", ':'},
    {",", ','},
    {".", '.'},
    {"(", '('},
    {")", ')'},
    {"[", '['},
    {"]", ']'},
    {"=", '='},
    {"<>", PP_TOKEN_NOT_EQUAL},
    {"<=", PP_TOKEN_LESS_EQUAL},
    {">=", PP_TOKEN_GREATER_EQUAL},
    {"-", '-'},
    {"*", '*'},
    {0},
};

static int find_kind(const Spelling *table, const char *text) {
  while (table->text && (table->text[0] != text[0] || strcmp(table->text, text) != 0))
    table++;
  return table->kind;
}

static const char *find_text(const Spelling *table, int kind) {
  while (table->text && table->kind != kind)
    table++;
  return table->text;
}

int token_keyword(const char *word) {
  int kind = find_kind(KEYWORDS, word);
  return kind ? kind : find_kind(UNRESERVED_WORDS, word);
}

static const char *find_in_any_case(const Spelling *table, const char *word) {
  char initial = g_ascii_tolower(*word);
  while (table->text && (*table->text != initial || g_ascii_strcasecmp(table->text, word) != 0))
    table++;
  return table->text;
}

const char *token_keyword_in_any_case(const char *word) {
  const char *keyword = find_in_any_case(KEYWORDS, word);
  return keyword ? keyword : find_in_any_case(UNRESERVED_WORDS, word);
}

bool token_is_reserved(int kind) {
  return find_text(KEYWORDS, kind);
}

const char *token_nearest_keyword(const char *word) {
  Suggestion suggestion = suggestion_for(word);
  for (const Spelling *keyword = KEYWORDS; keyword->text; keyword++)
    suggestion_consider(&suggestion, keyword->text);
  for (const Spelling *keyword = UNRESERVED_WORDS; keyword->text; keyword++)
    suggestion_consider(&suggestion, keyword->text);
  return suggestion.best;
}

const char *token_spelling(int kind) {
  const char *text = find_text(KEYWORDS, kind);
  text = text ? text : find_text(UNRESERVED_WORDS, kind);
  return text ? text : find_text(PUNCTUATION, kind);
}

static void add_prefix(Lexer *lexer, int kind, const char *text, int length) {
  lexer->range.end = position_advance(lexer->range.begin, text, length);
  Token token = {kind, lexer->range, arena_string(lexer->arena, text, (size_t)length)};
  if (kind == PP_TOKEN_NAME && find_kind(KEYWORDS, token.text))
    token.kind = find_kind(KEYWORDS, token.text);
  g_array_append_val(lexer->tokens, token);
}

void lexer_add(Lexer *lexer, int kind, const char *text) {
  Token token = {kind, lexer->range, arena_string(lexer->arena, text, strlen(text))};
  g_array_append_val(lexer->tokens, token);
}

void lexer_note_addition(Lexer *lexer, const char *addition) {
  if (lexer->standard == STANDARD_COURSE)
    diagnostics_refuse_addition(lexer->diagnostics, lexer->range, addition);
}

static int span(const char *text, int from, bool digits) {
  while (digits ? g_ascii_isdigit(text[from]) : g_ascii_isalpha(text[from]))
    from++;
  return from;
}

// Whether the core reads `text` as a word that ends at `core_length`, then a keyword.
static bool is_joined_to_keyword(const char *text, int core_length) {
  return g_ascii_isalpha(text[core_length]) && find_kind(KEYWORDS, text + core_length);
}

int lexer_add_word(Lexer *lexer, const char *text) {
  int length = (int)strlen(text);
  int core_length = span(text, span(text, 0, false), true);
  if (is_joined_to_keyword(text, core_length)) {
    lexer->saw_joined_words = true;
    length = lexer->splits_words ? core_length : length;
  }
  if (!g_str_is_ascii(text))
    diagnostics_error(lexer->diagnostics, lexer->range,
                      "a name may hold only unaccented letters, digits and '_'");
  else if (length != core_length)
    lexer_note_addition(lexer, "'_', or a letter after a digit, in a name");
  add_prefix(lexer, PP_TOKEN_NAME, text, length);
  return length;
}

static int number_base(const char *text) {
  if (text[0] != '0')
    return 10;
  return text[1] == 'x' ? 16 : text[1] == 'o' ? 8 : text[1] == 'b' ? 2 : 10;
}

int64_t token_number_value(const char *text) {
  int base = number_base(text);
  guint64 value = g_ascii_strtoull(text + (base == 10 ? 0 : 2), NULL, (guint)base);
  return (int64_t)MIN(value, (guint64)UINT32_MAX + 1);
}

static const char *number_problem(const char *text) {
  int base = number_base(text);
  const char *digits = text + (base == 10 ? 0 : 2);
  if (!*digits)
    return "this number has no digits after its prefix";
  for (; *digits; digits++)
    if (!g_ascii_isxdigit(*digits) || g_ascii_xdigit_value(*digits) >= base)
      return base == 10 ? "a name cannot start with a digit; for a product, write '*'"
                        : "this number has a digit that its base lacks";
  if (base == 10 && token_number_value(text) > (int64_t)INT32_MAX + 1)
    return "this number is too large; the largest integer is 2147483647";
  return token_number_value(text) > UINT32_MAX ? "this number does not fit in 32 bits" : NULL;
}

int lexer_add_number(Lexer *lexer, const char *text) {
  int core_length = span(text, number_base(text) == 10 ? 0 : 2, true);
  // `10do` is `10 do`. No keyword is made of hexadecimal digits alone, so this takes no number
  // away.
  int core_word_end = span(text, core_length, false);
  g_autofree char *next_word = g_strndup(text + core_length, (gsize)(core_word_end - core_length));
  int length = token_keyword_in_any_case(next_word) ? core_length : (int)strlen(text);
  add_prefix(lexer, PP_TOKEN_NUMBER, text, length);

  Token *token = &g_array_index(lexer->tokens, Token, lexer->tokens->len - 1);
  const char *problem = number_problem(token->text);
  if (problem) {
    diagnostics_error(lexer->diagnostics, token->range, "%s", problem);
    token->kind = PP_TOKEN_INVALID;
  } else if (length != core_length) {
    lexer_note_addition(lexer, "the hexadecimal digits A to F");
  }
  return length;
}

void lexer_add_string(Lexer *lexer, const char *text, int length) {
  g_autoptr(GString) contents = g_string_new("");
  for (int i = 1; i < length - 1; i += text[i] == '\'' ? 2 : 1)
    g_string_append_c(contents, text[i]);
  if (strlen(contents->str) != contents->len)
    diagnostics_error(lexer->diagnostics, lexer->range, "a string cannot hold a zero byte");
  lexer_add(lexer, PP_TOKEN_STRING, contents->str);
}

void lexer_add_mistake(Lexer *lexer, int kind, const char *message) {
  diagnostics_error(lexer->diagnostics, lexer->range, "%s", message);
  lexer_add(lexer, kind, "");
}

void lexer_add_misspelling(Lexer *lexer, int kind, const char *message) {
  lexer_add_mistake(lexer, kind, message);
  // A word must not run into its neighbours.
  g_autofree char *fix =
      g_strdup_printf(g_ascii_isalpha(*token_spelling(kind)) ? " %s " : "%s", token_spelling(kind));
  diagnostics_fix(lexer->diagnostics, lexer->range, fix);
}

void lexer_add_comment(Lexer *lexer, Position start) {
  if (!lexer->comments)
    return;
  const char *text = arena_string(lexer->arena, lexer->source->text + start.offset,
                                  (size_t)(lexer->range.end.offset - start.offset));
  g_array_append_val(lexer->comments, ((Token){PP_TOKEN_COMMENT, {start, lexer->range.end}, text}));
}

const char *token_class(int kind) {
  static const Spelling CLASSES[] = {{"comment", PP_TOKEN_COMMENT}, {"name", PP_TOKEN_NAME},
                                     {"builtin", PP_TOKEN_BUILTIN}, {"number", PP_TOKEN_NUMBER},
                                     {"string", PP_TOKEN_STRING},   {0}};
  if (find_text(CLASSES, kind))
    return find_text(CLASSES, kind);
  return find_text(KEYWORDS, kind) || find_text(UNRESERVED_WORDS, kind) ? "keyword" : "sign";
}

void lexer_reject_character(Lexer *lexer, const char *text) {
  gunichar character = g_utf8_get_char(text);
  if (character == '}')
    diagnostics_error(lexer->diagnostics, lexer->range, "this '}' closes no comment");
  else if (g_unichar_isgraph(character))
    diagnostics_error(lexer->diagnostics, lexer->range, "'%s' has no meaning here", text);
  else
    diagnostics_error(lexer->diagnostics, lexer->range,
                      "the invisible character U+%04X has no meaning here; delete it", character);
}

bool lexer_add_dot(Lexer *lexer) {
  guint count = lexer->tokens->len;
  const Token *previous = count ? &g_array_index(lexer->tokens, Token, count - 1) : NULL;
  bool is_final = previous && g_ascii_strcasecmp(previous->text, "end") == 0;
  lexer_add(lexer, '.', ".");
  return is_final;
}
