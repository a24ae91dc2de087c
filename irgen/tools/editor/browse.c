// The requests that ask about names: hover, definition, references, the outline and completion.
#include "irgen/tools/editor/document.h"

#include "frontend/check/check.h"
#include "frontend/syntax/grammar.h"

// The protocol's SymbolKind and CompletionItemKind, by ppc's kind of symbol.
static const int OUTLINE_KINDS[] = {14, 13, 13, 12, 12}, COMPLETION_KINDS[] = {21, 6, 6, 3, 3};
enum { COMPLETION_KEYWORD = 14, LONGEST_DETAIL = 200 }; // in tokens

// Its type, value or heading, on one line and without comments.
static json_t *detail_of(const Document *document, const Symbol *symbol) {
  g_autoptr(GString) text = g_string_new("");
  for (const Token *token = symbol->first;
       token <= symbol->last && token - symbol->first < LONGEST_DETAIL; token++) {
    Range range = token->range;
    if (text->len > 0 && token[-1].range.end.offset < range.begin.offset)
      g_string_append_c(text, ' ');
    g_string_append_len(text, document->source->text + range.begin.offset,
                        range.end.offset - range.begin.offset);
  }
  return json_text(text->str, text->len);
}

json_t *feature_hover(Document *document, const json_t *parameters) {
  const Token *name = document_name_at(document, parameters);
  const Symbol *symbol = names_meaning(&document->names, name);
  if (!symbol)
    return json_null();
  json_auto_t *detail = detail_of(document, symbol);
  const char *text = json_string_value(detail);
  json_t *code = symbol_is_routine(symbol)
                     ? json_sprintf("```pseudo-pascal\n%s\n```", text)
                     : json_sprintf("```pseudo-pascal\n%s %s %s\n```", symbol->name->text,
                                    symbol->kind == SYMBOL_CONSTANT ? "=" : ":", text);
  return json_pack("{s:{s:s, s:o}, s:o}", "contents", "kind", "markdown", "value", code, "range",
                   document_range(document, name->range));
}

json_t *feature_definition(Document *document, const json_t *parameters) {
  const Token *name = document_name_at(document, parameters);
  const Symbol *symbol = names_meaning(&document->names, name);
  return symbol ? document_location(document, symbol->name->range) : json_null();
}

json_t *feature_references(Document *document, const json_t *parameters) {
  const Names *names = document_names(document);
  const Symbol *symbol = names_meaning(names, document_name_at(document, parameters));
  bool has_declaration =
      json_is_true(json_object_get(json_object_get(parameters, "context"), "includeDeclaration"));
  json_t *locations = json_array();
  for (guint i = 0; symbol && i < names->tokens->len; i++)
    if (names->meanings[i] == symbol && (has_declaration || names_token(names, i) != symbol->name))
      json_array_append_new(locations, document_location(document, names_token(names, i)->range));
  return locations;
}

// A routine's own names follow it, and are its children.
json_t *feature_outline(Document *document, const json_t *parameters) {
  (void)parameters;
  const GPtrArray *symbols = document_names(document)->symbols;
  json_t *outline = json_array(), *children = NULL;
  for (guint i = 0; i < symbols->len; i++) {
    const Symbol *symbol = symbols->pdata[i];
    json_t *entry = json_pack("{s:s, s:o, s:i, s:o, s:o}", "name", symbol->name->text, "detail",
                              detail_of(document, symbol), "kind", OUTLINE_KINDS[symbol->kind],
                              "range", document_range(document, symbol->range), "selectionRange",
                              document_range(document, symbol->name->range));
    json_array_append_new(symbol->owner ? children : outline, entry);
    if (symbol_is_routine(symbol))
      json_object_set_new(entry, "children", children = json_array());
  }
  return outline;
}

static bool holds(const Token *token, int offset, const Source *source) {
  bool is_open = token->kind == PP_TOKEN_OPEN_STRING ||
                 g_str_has_prefix(source->text + token->range.begin.offset, "//");
  return token->range.begin.offset < offset && offset < token->range.end.offset + is_open;
}

static bool is_in_prose(const Document *document, int offset) {
  const Names *names = &document->names;
  const Token *token = names_token(names, names_index_at(names, offset));
  bool is_in = (token->kind == PP_TOKEN_STRING || token->kind == PP_TOKEN_OPEN_STRING) &&
               holds(token, offset, document->source);
  for (guint i = 0; i < names->comments->len; i++)
    is_in |= holds(&g_array_index(names->comments, Token, i), offset, document->source);
  return is_in;
}

// A routine and a variable may have one name, but a local hides a global.
static void offer(json_t *items, const char *label, int kind, json_t *detail) {
  g_autofree char *key =
      g_strdup_printf("%s%s", label, kind == COMPLETION_KINDS[SYMBOL_FUNCTION] ? "()" : "");
  json_object_set_new(
      items, key, json_pack("{s:s, s:i, s:o*}", "label", label, "kind", kind, "detail", detail));
}

json_t *feature_completion(Document *document, const json_t *parameters) {
  const Names *names = document_names(document);
  int offset = document_offset(document, json_object_get(parameters, "position"));
  json_t *list = json_array();
  if (is_in_prose(document, offset))
    return list;
  json_auto_t *items = json_object();
  for (int kind = PP_TOKEN_AND; kind <= PP_TOKEN_WHILE; kind++)
    offer(items, token_spelling(kind), COMPLETION_KEYWORD, NULL);
  for (int i = 0; pp_builtin_name(i); i++)
    offer(items, pp_builtin_name(i), COMPLETION_KINDS[SYMBOL_FUNCTION], json_string("built in"));
  const Symbol *routine = names->routines[names_index_at(names, offset - 1)];
  for (guint i = 0; i < names->symbols->len; i++) {
    const Symbol *symbol = names->symbols->pdata[i];
    if (!symbol->owner || symbol->owner == routine)
      offer(items, symbol->name->text, COMPLETION_KINDS[symbol->kind], detail_of(document, symbol));
  }
  const char *key;
  json_t *item;
  json_object_foreach (items, key, item)
    json_array_append(list, item);
  return list;
}
