// Keeps a document, and translates its places to and from the protocol's.
#include "irgen/tools/editor/document.h"

#include "frontend/support/files.h"
#include "irgen/tools/machine/assembler/image.h"

// A file that was never saved has no extension, but the editor may know its language.
Language language_of(const char *uri, const char *identifier) {
  return path_has_extension(uri, ".upp") || g_str_equal(identifier, "upp") ? LANGUAGE_UPP
         : path_has_extension(uri, ".rules") || g_str_equal(identifier, "fold-rules")
             ? LANGUAGE_RULES
         : path_is_assembly(uri) || strstr(identifier, "mips") || strstr(identifier, "asm")
             ? LANGUAGE_ASSEMBLY
             : LANGUAGE_PP;
}

Document *document_new(const char *uri, Language language, const char *text, size_t size) {
  Arena *arena = arena_new();
  g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
  Document *document =
      ARENA_NEW(arena, Document, arena, arena_printf(arena, "%s", uri), language,
                source_new(arena, arena_printf(arena, "%s", path ? path : "untitled"), text, size),
                .diagnostics = NULL);
  document->diagnostics = diagnose(document);
  return document;
}

void document_free(Document *document) {
  json_decref(document->diagnostics);
  names_clear(&document->names);
  arena_free(document->arena);
}

const Names *document_names(Document *document) {
  if (!document->names.tokens)
    document->names = names_find(document->arena, document->source);
  return &document->names;
}

const Token *document_name_at(Document *document, const json_t *parameters) {
  return names_name_at(document_names(document),
                       document_offset(document, json_object_get(parameters, "position")));
}

// A character of four bytes, such as an emoji, takes two.
static int units_of(const char *character) {
  return (unsigned char)*character >= 0xF0 ? 2 : 1;
}

int document_offset(const Document *document, const json_t *position) {
  const Source *source = document->source;
  int line = json_int_at(position, "line"), length;
  if (line < 0 || line >= source->line_count)
    return line < 0 ? 0 : source->length;
  const char *at = source_line(source, line + 1, &length), *end = at + length;
  for (int units = line == 0 && document->source->had_mark;
       units < json_int_at(position, "character") && at < end; at = g_utf8_next_char(at))
    units += units_of(at);
  return (int)(at - source->text);
}

static json_t *position_as_json(const Document *document, Position position) {
  int line = CLAMP(position.line, 1, document->source->line_count), length,
      units = line == 1 && document->source->had_mark;
  const char *at = source_line(document->source, line, &length), *end = at + length;
  for (int column = 1; column < position.column && at < end; column++, at = g_utf8_next_char(at))
    units += units_of(at);
  return json_pack("{s:i, s:i}", "line", line - 1, "character", units);
}

json_t *document_range(const Document *document, Range range) {
  return json_pack("{s:o, s:o}", "start", position_as_json(document, range.begin), "end",
                   position_as_json(document, range.end));
}

json_t *document_location(const Document *document, Range range) {
  return json_pack("{s:s, s:o}", "uri", document->uri, "range", document_range(document, range));
}

json_t *document_change(const Document *document, json_t *edits) {
  return json_pack("{s:{s:o}}", "changes", document->uri, edits);
}

json_t *document_edit(const Document *document, Range range, const char *text) {
  return json_pack("{s:o, s:s}", "range", document_range(document, range), "newText", text);
}
