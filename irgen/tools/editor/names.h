// The names of a PP source: what declares each, and where it is used.
#pragma once

#include "frontend/syntax/token.h"

typedef enum {
  SYMBOL_CONSTANT,
  SYMBOL_VARIABLE,
  SYMBOL_FORMAL,
  SYMBOL_FUNCTION,
  SYMBOL_PROCEDURE
} SymbolKind;

typedef struct Symbol {
  SymbolKind kind;
  const Token *name;
  const struct Symbol *owner; // its routine, or NULL
  const Token *first,
      *last;   // of its type, its value or its heading; the first may be past the last
  Range range; // of the whole declaration
  bool is_external;
} Symbol;

typedef struct {
  GArray *tokens;          // of Token, with no comments, and with a last one of kind 0
  GArray *comments;        // of Token
  GPtrArray *symbols;      // in order
  const Symbol **meanings; // by token; NULL if it is no name, or one that nothing declares
  const Symbol **routines; // by token, the one that it is in
} Names;

Names names_find(Arena *arena, const Source *source);
void names_clear(Names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_clear)

static inline const Token *names_token(const Names *names, guint index) {
  return &g_array_index(names->tokens, Token, index);
}

static inline bool symbol_is_routine(const Symbol *symbol) {
  return symbol->kind >= SYMBOL_FUNCTION;
}

// The index of the last token that starts at that offset or before it; or else 0.
guint names_index_at(const Names *names, int offset);
// The name that the offset is in or just after, or NULL.
const Token *names_name_at(const Names *names, int offset);
// Returns NULL for a NULL name.
const Symbol *names_meaning(const Names *names, const Token *name);
