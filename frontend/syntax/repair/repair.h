// Repairs. Each looks at the next tokens of a program that has syntax errors. If it knows the
// slip, it reports it, pushes what the user meant, and returns true.
#pragma once

#include "frontend/syntax/parser.h"

typedef struct {
  Parser *parser;
  GHashTable *declared_names; // a guess, made from the tokens alone
  GArray *open_blocks;        // points to each `begin` whose `end` is still to come
  Range suspect_block;        // the first `begin` whose `end` is indented less than its line
  bool is_recovering;         // the grammar is dropping tokens after an error
} Repairer;

bool repairer_accepts(const Repairer *repairer, int kind);
void repairer_push(Repairer *repairer, Token token);
// Pushes a token that is not in the source.
void repairer_insert(Repairer *repairer, int kind);
// Pushes a token in place of the next one.
void repairer_replace(Repairer *repairer, int kind);
// Drops the next token.
void repairer_skip(Repairer *repairer);
// If the token is a name, nothing more is reported about that name.
void repairer_doubt(const Repairer *repairer, const Token *token);
void repairer_report(const Repairer *repairer, const char *message);

// Whether a statement seems to start here, judging by the tokens alone.
bool token_starts_statement(const Token *token);

// Reports a whole file that is in another course's dialect, and then returns true.
bool report_other_dialect(const Parser *parser);

// A misspelt keyword.
bool repair_keyword(Repairer *repairer);
// What Pascal has and PP lacks.
bool repair_pascal_habit(Repairer *repairer);
