// The requests that change the text: rename and format.
#include "irgen/tools/editor/document.h"

#include "irgen/tools/editor/format.h"

// An unclosed string or comment hides the names in the rest of its line, or of the file.
static bool hides_names(const Document *document) {
  bool hides = false;
  for (size_t i = 0; i < json_array_size(document->diagnostics); i++)
    hides |= strstr(json_string_at(json_array_get(document->diagnostics, i), "message"),
                    "is never closed") != NULL;
  return hides;
}

static const Symbol *symbol_to_rename(Document *document, const Token *name) {
  const Symbol *symbol = names_meaning(&document->names, name);
  if (!name)
    complain("there is no name here");
  else if (!symbol)
    complain("this file does not declare '%s'", name->text);
  else if (symbol->is_external)
    complain("'%s' is external, so another file gives it its name", name->text);
  else if (hides_names(document))
    complain("close the string or the comment first, since it may hide a use of '%s'", name->text);
  else
    return symbol;
  return NULL;
}

json_t *feature_prepare_rename(Document *document, const json_t *parameters) {
  const Token *name = document_name_at(document, parameters);
  return symbol_to_rename(document, name) ? document_range(document, name->range) : NULL;
}

static Document *renamed_copy(const Document *document, const Symbol *symbol, const char *name) {
  const Names *names = &document->names;
  const char *text = document->source->text;
  g_autoptr(GString) copy = g_string_new("");
  int done = 0;
  for (guint i = 0; i < names->tokens->len; i++)
    if (names->meanings[i] == symbol) {
      Range range = names_token(names, i)->range;
      g_string_append(g_string_append_len(copy, text + done, range.begin.offset - done), name);
      done = range.end.offset;
    }
  g_string_append_len(copy, text + done, document->source->length - done);
  return document_new(document->uri, LANGUAGE_PP, copy->str, copy->len);
}

static ptrdiff_t declaration_of(const Names *names, guint index) {
  return names->meanings[index] ? names->meanings[index]->name - names_token(names, 0) : -1;
}

static bool has_same_meaning(const Names *before, const Names *after, const Symbol *symbol,
                             const char *name) {
  bool are_alike = before->tokens->len == after->tokens->len;
  for (guint i = 0; are_alike && i < before->tokens->len; i++)
    are_alike = names_token(before, i)->kind == names_token(after, i)->kind &&
                (before->meanings[i] != symbol || g_str_equal(names_token(after, i)->text, name));
  if (!are_alike)
    return complain("'%s' cannot be a name here", name);
  for (guint i = 0; i < before->tokens->len; i++)
    if (declaration_of(before, i) != declaration_of(after, i))
      return complain("'%s' on line %d would mean something else", names_token(after, i)->text,
                      names_token(after, i)->range.begin.line);
  return true;
}

// The error that follows the first `count`, or NULL. `count` becomes that of the errors passed.
static const json_t *error_after(const Document *document, int *count) {
  size_t index;
  const json_t *message;
  int passed = 0;
  json_array_foreach (document->diagnostics, index, message)
    if (g_str_equal(json_string_at(message, "severity"), "error") && passed++ == *count)
      return message;
  *count = passed;
  return NULL;
}

// The renamed text is read again. It must have no more errors, and each name the same declaration.
json_t *feature_rename(Document *document, const json_t *parameters) {
  const Symbol *symbol = symbol_to_rename(document, document_name_at(document, parameters));
  const char *name = json_string_at(parameters, "newName");
  if (!symbol)
    return NULL;
  g_autoptr(Document) copy = renamed_copy(document, symbol, name);
  int error_count = INT_MAX;
  error_after(document, &error_count);
  const json_t *error = error_after(copy, &error_count);
  if (!has_same_meaning(&document->names, document_names(copy), symbol, name) ||
      (error && !complain("that would be an error: %s", json_string_at(error, "message"))))
    return NULL;
  json_t *edits = json_array();
  for (guint i = 0; i < document->names.tokens->len; i++)
    if (document->names.meanings[i] == symbol)
      json_array_append_new(edits,
                            document_edit(document, names_token(&document->names, i)->range, name));
  return document_change(document, edits);
}

json_t *feature_format(Document *document, const json_t *parameters) {
  (void)parameters;
  const Source *source = document->source;
  g_autoptr(GString) text = g_string_new("");
  bool has_parsed = format_source(source, text);
  json_decref(messages_take()); // the editor shows them already
  if (!has_parsed || g_str_equal(text->str, source->text))
    return json_array();
  if (source->had_crlf)
    g_string_replace(text, "\n", "\r\n", 0);
  return json_pack(
      "[o]",
      document_edit(document, (Range){{0, 1, 1}, {0, source->line_count, INT_MAX}}, text->str));
}
