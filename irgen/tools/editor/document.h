// A file that the editor has open, and the requests about it. The protocol counts lines from 0, and
// columns in units of UTF-16.
#pragma once

#include "irgen/tools/editor/names.h"

typedef enum { LANGUAGE_PP, LANGUAGE_UPP, LANGUAGE_RULES, LANGUAGE_ASSEMBLY } Language;

typedef struct {
  Arena *arena;
  const char *uri;
  Language language;
  const Source *source;
  json_t *diagnostics; // ppc's own
  Names names;         // found on first use
} Document;

// document.c
Language language_of(const char *uri, const char *identifier);
Document *document_new(const char *uri, Language language, const char *text, size_t size);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)
const Names *document_names(Document *document);
// A place past the end of a line or of the file is at that end.
int document_offset(const Document *document, const json_t *position);
json_t *document_range(const Document *document, Range range);
json_t *document_location(const Document *document, Range range);
// A WorkspaceEdit. It takes over the list of edits.
json_t *document_change(const Document *document, json_t *edits);
json_t *document_edit(const Document *document, Range range, const char *text);

// diagnose.c
json_t *diagnose(const Document *document);
// As the protocol has them.
json_t *document_diagnostics(const Document *document);

// Each returns the result of a request, or NULL after a complaint.
typedef json_t *Feature(Document *document, const json_t *parameters);
Feature feature_fixes;                                                          // diagnose.c
Feature feature_hover, feature_definition, feature_references, feature_outline, // browse.c
    feature_completion;
Feature feature_prepare_rename, feature_rename, feature_format; // rewrite.c

// The name at the request's position, or NULL.
const Token *document_name_at(Document *document, const json_t *parameters);
