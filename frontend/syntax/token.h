// Tokens. The whole source is cut into tokens first, so that the parser's driver can look both
// ways when it explains a mistake.
#pragma once

#include "frontend/pp/pp.h"
#include "frontend/support/diagnostics.h"

#include <glib.h>

typedef struct {
  int kind; // a PP_TOKEN_ constant of the grammar
  Range range;
  const char *text; // as written; for a string, its contents
} Token;

typedef struct {
  Arena *arena;
  const Source *source;
  Standard standard;
  Diagnostics *diagnostics;
  // In the core a name ends with its digits, so `n1do` is `n1 do`. This asks for that reading.
  bool splits_words;
  GArray *comments; // of Token; NULL to drop them

  GArray *tokens;        // of Token, ending with PP_TOKEN_YYEOF
  bool saw_joined_words; // something like `n1do`, which has two readings
  Range case_use;        // the first keyword in another letter case, if any
  bool is_truncated;     // an unclosed comment swallowed the rest

  Range range; // of the latest match
  Range comment_opening;
  int comment_depth;
} Lexer;

// Fills in `lexer->tokens`, which the caller frees.
void lexer_run(Lexer *lexer);

// Returns the kind of the keyword that `word` is, or 0.
int token_keyword(const char *word);
const char *token_keyword_in_any_case(const char *word);
bool token_is_reserved(int kind);
// A guess from the tokens alone, which misses no name of a valid program. `end` is the last token.
GHashTable *token_declared_names(const Token *first, const Token *end);
// Returns the keyword that `word` may be a misspelling of, or NULL.
const char *token_nearest_keyword(const char *word);
// "keyword", "builtin", "name", "number", "string", "sign" or "comment".
const char *token_class(int kind);
// How the user types a token of this kind, or NULL if there is no one way.
const char *token_spelling(int kind);

// What the flex scanner calls for the latest match, whose text is `text`. The functions that
// return a length return how much of it they took.
void lexer_add(Lexer *lexer, int kind, const char *text);
int lexer_add_word(Lexer *lexer, const char *text);
int lexer_add_number(Lexer *lexer, const char *text);
void lexer_add_string(Lexer *lexer, const char *text, int length);
// Reports the match, and adds the token that it was meant to be.
void lexer_add_mistake(Lexer *lexer, int kind, const char *message);
// The same, for a match that only has to be spelt as that token is.
void lexer_add_misspelling(Lexer *lexer, int kind, const char *message);
// It ends with the latest match.
void lexer_add_comment(Lexer *lexer, Position start);
void lexer_reject_character(Lexer *lexer, const char *text);
void lexer_note_addition(Lexer *lexer, const char *addition);
// Adds a dot, and says whether it ends the program.
bool lexer_add_dot(Lexer *lexer);
// Adds the end of the file, and settles which of the unreserved words are keywords.
void lexer_finish(Lexer *lexer);

// The value of a number token; past 32 bits it saturates.
int64_t token_number_value(const char *text);
