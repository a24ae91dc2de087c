// This reads the tokens and not the tree, since a file that is half written may have no tree. That
// is enough, because routines do not nest, and a declaration shows in the tokens around its name.
#include "irgen/tools/editor/names.h"

#include "frontend/syntax/grammar.h"
#include "frontend/syntax/parse.h"

typedef struct {
  Arena *arena;
  Names *names;
  Symbol *routine;
  int section;       // the kind of the latest `const`, `var`, `begin`, `procedure` or `function`
  int depth;         // of `begin`s
  GHashTable *table; // symbols by their keys
} Reader;

// Routines have names apart from variables. A folded key is for a name in any letter case.
static char *key_of(const Symbol *owner, bool is_routine, bool is_folded, const char *name) {
  g_autofree char *text = is_folded ? g_ascii_strdown(name, -1) : g_strdup(name);
  return g_strdup_printf("%p %d %d %s", (const void *)owner, is_routine, is_folded, text);
}

static void enter(const Reader *reader, const Symbol *owner, bool is_routine, Symbol *symbol) {
  for (int is_folded = 0; is_folded < 2; is_folded++) {
    g_autofree char *key = key_of(owner, is_routine, is_folded, symbol->name->text);
    if (!g_hash_table_contains(reader->table, key))
      g_hash_table_insert(reader->table, g_steal_pointer(&key), symbol);
  }
}

static bool ends_declaration(int kind) {
  return kind == 0 || kind == PP_TOKEN_BEGIN || kind == PP_TOKEN_VAR || kind == PP_TOKEN_CONST ||
         kind == PP_TOKEN_PROCEDURE || kind == PP_TOKEN_FUNCTION;
}

// The last token before the next ';' or ')' that is outside parentheses.
static const Token *last_of_declaration(const Token *token) {
  for (int depth = 0; !ends_declaration(token[1].kind) &&
                      (depth > 0 || (token[1].kind != ';' && token[1].kind != ')'));
       token++)
    depth += (token[1].kind == '(') - (token[1].kind == ')');
  return token;
}

static Symbol *declare(const Reader *reader, SymbolKind kind, const Token *name, const Token *first,
                       const Token *last) {
  Symbol *symbol = ARENA_NEW(reader->arena, Symbol, kind, name, reader->routine, first, last,
                             .range = {name->range.begin, last->range.end});
  g_ptr_array_add(reader->names->symbols, symbol);
  reader->names->meanings[name - names_token(reader->names, 0)] = symbol;
  enter(reader, reader->routine, symbol_is_routine(symbol), symbol);
  return symbol;
}

// Inside a function, its name is also the variable that holds its result.
static void declare_routine(Reader *reader, const Token *keyword) {
  bool is_function = keyword->kind == PP_TOKEN_FUNCTION;
  Symbol *routine = declare(reader, is_function ? SYMBOL_FUNCTION : SYMBOL_PROCEDURE, keyword + 1,
                            keyword, last_of_declaration(keyword + 1));
  routine->range.begin = keyword->range.begin;
  reader->routine = routine;
  if (is_function)
    enter(reader, routine, false, routine);
}

// The names of a list share their type.
static void declare_variable(const Reader *reader, const Token *name) {
  const GPtrArray *symbols = reader->names->symbols;
  const Symbol *earlier = symbols->len ? symbols->pdata[symbols->len - 1] : NULL;
  SymbolKind kind = reader->section == PP_TOKEN_VAR ? SYMBOL_VARIABLE : SYMBOL_FORMAL;
  if (earlier && earlier->name + 2 == name && name[-1].kind == ',') {
    declare(reader, kind, name, earlier->first, earlier->last);
    return;
  }
  const Token *last = last_of_declaration(name), *colon = name;
  while (colon <= last && colon->kind != ':')
    colon++;
  declare(reader, kind, name, colon + 1, last);
}

static void read_name(Reader *reader, const Token *name) {
  int before = name[-1].kind, after = name[1].kind, section = reader->section;
  if (before == PP_TOKEN_PROCEDURE || before == PP_TOKEN_FUNCTION)
    declare_routine(reader, name - 1);
  else if (section == PP_TOKEN_CONST && after == '=' && (before == ';' || before == section))
    declare(reader, SYMBOL_CONSTANT, name, name + 2, last_of_declaration(name));
  else if (section && section != PP_TOKEN_CONST && section != PP_TOKEN_BEGIN &&
           (after == ',' || after == ':'))
    declare_variable(reader, name);
}

static void read_token(Reader *reader, guint index) {
  const Token *token = names_token(reader->names, index);
  int kind = token->kind;
  if (kind == PP_TOKEN_PROCEDURE || kind == PP_TOKEN_FUNCTION)
    reader->routine = NULL;
  if (kind && ends_declaration(kind)) {
    reader->section = kind;
    reader->depth = kind == PP_TOKEN_BEGIN ? reader->depth + 1 : 0;
  }
  if (kind == PP_TOKEN_NAME && index > 0)
    read_name(reader, token);
  reader->names->routines[index] = reader->routine;
  reader->depth -= kind == PP_TOKEN_END && reader->depth > 0;
  if (!reader->routine)
    return;
  reader->routine->range.end = token->range.end.offset > reader->routine->range.end.offset
                                   ? token->range.end
                                   : reader->routine->range.end;
  reader->routine->is_external = kind == PP_TOKEN_EXTERNAL;
  if (kind == PP_TOKEN_EXTERNAL || (kind == PP_TOKEN_END && reader->depth == 0)) {
    reader->routine = NULL;
    reader->section = 0;
  }
}

static const Symbol *look_up(const Reader *reader, const Symbol *owner, bool is_routine,
                             bool is_folded, const char *name) {
  g_autofree char *key = key_of(owner, is_routine, is_folded, name);
  return g_hash_table_lookup(reader->table, key);
}

// In the checker's order: as it is spelt before any other letter case, and a local before a global.
static const Symbol *resolve(const Reader *reader, const Token *name, const Symbol *routine) {
  const Symbol *symbol = NULL;
  for (int is_routine = name[1].kind == '('; is_routine < 2; is_routine++)
    for (int is_folded = 0; is_folded < 2 && !symbol; is_folded++) {
      symbol =
          routine && !is_routine ? look_up(reader, routine, false, is_folded, name->text) : NULL;
      symbol = symbol ? symbol : look_up(reader, NULL, is_routine, is_folded, name->text);
    }
  return symbol;
}

Names names_find(Arena *arena, const Source *source) {
  g_autoptr(GArray) all = pp_tokens(arena, source);
  Names names = {g_array_new(false, false, sizeof(Token)), g_array_new(false, false, sizeof(Token)),
                 g_ptr_array_new(), ARENA_ARRAY(arena, const Symbol *, all->len + 1),
                 ARENA_ARRAY(arena, const Symbol *, all->len + 1)};
  for (guint i = 0; i < all->len; i++) {
    Token token = g_array_index(all, Token, i);
    g_array_append_val(token.kind == PP_TOKEN_COMMENT ? names.comments : names.tokens, token);
  }
  guint count = names.tokens->len;
  g_array_append_val(names.tokens, ((Token){.text = ""}));
  g_autoptr(GHashTable) table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = {arena, &names, .table = table};
  for (guint i = 0; i < count; i++)
    read_token(&reader, i);
  for (guint i = 1; i < count; i++) {
    const Token *token = names_token(&names, i);
    if (token->kind == PP_TOKEN_NAME && token[-1].kind != PP_TOKEN_PROGRAM && !names.meanings[i])
      names.meanings[i] = resolve(&reader, token, names.routines[i]);
  }
  return names;
}

void names_clear(Names *names) {
  g_clear_pointer(&names->tokens, g_array_unref);
  g_clear_pointer(&names->comments, g_array_unref);
  g_clear_pointer(&names->symbols, g_ptr_array_unref);
}

guint names_index_at(const Names *names, int offset) {
  guint index = 0;
  while (index + 2 < names->tokens->len &&
         names_token(names, index + 1)->range.begin.offset <= offset)
    index++;
  return index;
}

const Token *names_name_at(const Names *names, int offset) {
  guint index = names_index_at(names, offset);
  for (int back = 0; back <= (index > 0); back++) {
    const Token *token = names_token(names, index - (guint)back);
    if (token->kind == PP_TOKEN_NAME && token->range.begin.offset <= offset &&
        offset <= token->range.end.offset)
      return token;
  }
  return NULL;
}

const Symbol *names_meaning(const Names *names, const Token *name) {
  return name ? names->meanings[name - names_token(names, 0)] : NULL;
}
