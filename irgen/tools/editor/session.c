// JSON-RPC, the life of a session, and the table of requests. The editor sends a file's whole text
// at each change, so the two can never disagree about it.
#include "irgen/tools/editor/session.h"

#include "irgen/config.h"
#include "irgen/tools/editor/document.h"

enum {
  PARSE_ERROR = -32700,
  INVALID_REQUEST = -32600,
  METHOD_NOT_FOUND = -32601,
  INVALID_PARAMETERS = -32602,
  NOT_INITIALISED = -32002,
  REQUEST_FAILED = -32803
};
enum { FULL_TEXT = 1, LOG_ERROR = 1 };

// Only PP has names to ask about. For another language, those results are null.
static const struct {
  const char *method;
  Feature *feature;
  const char *parameter; // the object that it needs, beside its document
} FEATURES[] = {{"textDocument/codeAction", feature_fixes, "range"},
                {"textDocument/hover", feature_hover, "position"},
                {"textDocument/definition", feature_definition, "position"},
                {"textDocument/references", feature_references, "position"},
                {"textDocument/documentSymbol", feature_outline, "textDocument"},
                {"textDocument/completion", feature_completion, "position"},
                {"textDocument/prepareRename", feature_prepare_rename, "position"},
                {"textDocument/rename", feature_rename, "position"},
                {"textDocument/formatting", feature_format, "textDocument"}};

static json_t *failure(const json_t *id, int code, const char *message) {
  return json_pack("{s:s, s:O?, s:{s:i, s:o}}", "jsonrpc", "2.0", "id", id, "error", "code", code,
                   "message", json_text(message, strlen(message)));
}

static json_t *success(const json_t *id, json_t *result) {
  return json_pack("{s:s, s:O, s:o}", "jsonrpc", "2.0", "id", id, "result", result);
}

static json_t *notification(const char *method, json_t *parameters) {
  return json_pack("{s:s, s:s, s:o}", "jsonrpc", "2.0", "method", method, "params", parameters);
}

json_t *session_refuse(const char *reason) {
  return failure(NULL, PARSE_ERROR, reason);
}

static json_t *initialise(Session *session) {
  session->documents =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)document_free);
  return json_pack(
      "{s:{s:s, s:s}, s:{s:{s:b, s:i}, s:{s:[s]}, s:b, s:b, s:b, s:b, s:{}, s:{s:b}, s:b}}",
      "serverInfo", "name", "ppc-lsp", "version", PPC_VERSION, "capabilities", "textDocumentSync",
      "openClose", true, "change", FULL_TEXT, "codeActionProvider", "codeActionKinds", "quickfix",
      "hoverProvider", true, "definitionProvider", true, "referencesProvider", true,
      "documentSymbolProvider", true, "completionProvider", "renameProvider", "prepareProvider",
      true, "documentFormattingProvider", true);
}

static const char *uri_in(const json_t *parameters) {
  return json_string_at(json_object_get(parameters, "textDocument"), "uri");
}

static json_t *use_feature(const Session *session, const json_t *id, size_t index,
                           const json_t *parameters) {
  Document *document = g_hash_table_lookup(session->documents, uri_in(parameters));
  if (!document || !json_is_object(json_object_get(parameters, FEATURES[index].parameter)))
    return failure(id, INVALID_PARAMETERS,
                   document ? "the request names no place" : "that document is not open");
  Feature *feature = FEATURES[index].feature;
  json_t *result = document->language == LANGUAGE_PP || feature == feature_fixes
                       ? feature(document, parameters)
                       : json_null();
  json_auto_t *messages = messages_take();
  return result
             ? success(id, result)
             : failure(id, REQUEST_FAILED, json_string_at(json_array_get(messages, 0), "message"));
}

static json_t *answer(Session *session, const json_t *id, const char *method,
                      const json_t *parameters) {
  if (session->is_shut_down)
    return failure(id, INVALID_REQUEST, "the server is shut down");
  if (g_str_equal(method, "initialize"))
    return session->documents ? failure(id, INVALID_REQUEST, "the server is initialised already")
                              : success(id, initialise(session));
  if (!session->documents)
    return failure(id, NOT_INITIALISED, "the first request must be 'initialize'");
  session->is_shut_down = g_str_equal(method, "shutdown");
  if (session->is_shut_down)
    return success(id, json_null());
  for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++)
    if (g_str_equal(method, FEATURES[i].method))
      return use_feature(session, id, i, parameters);
  return failure(id, METHOD_NOT_FOUND, "ppc has no such request");
}

static json_t *publish(const json_t *parameters, json_t *diagnostics) {
  const json_t *version = json_object_get(json_object_get(parameters, "textDocument"), "version");
  return notification("textDocument/publishDiagnostics",
                      json_pack("{s:s, s:O*, s:o}", "uri", uri_in(parameters), "version",
                                json_is_integer(version) ? version : NULL, "diagnostics",
                                diagnostics));
}

// A notification can have no reply, so a faulty one is answered in the editor's log.
static json_t *take_text(const Session *session, const json_t *parameters, Language language,
                         const json_t *holder) {
  const json_t *text = json_object_get(holder, "text");
  if (!json_is_string(text) || json_object_get(holder, "range") || !*uri_in(parameters))
    return notification("window/logMessage",
                        json_pack("{s:i, s:s}", "type", LOG_ERROR, "message",
                                  "ppc needs the URI and the whole text of a document"));
  Document *document =
      document_new(uri_in(parameters), language, json_string_value(text), json_string_length(text));
  g_hash_table_replace(session->documents, (char *)document->uri, document);
  return publish(parameters, document_diagnostics(document));
}

static json_t *take_note(const Session *session, const char *method, const json_t *parameters) {
  const json_t *item = json_object_get(parameters, "textDocument"),
               *changes = json_object_get(parameters, "contentChanges");
  const Document *document = g_hash_table_lookup(session->documents, uri_in(parameters));
  if (g_str_equal(method, "textDocument/didOpen"))
    return take_text(session, parameters,
                     language_of(uri_in(parameters), json_string_at(item, "languageId")), item);
  if (g_str_equal(method, "textDocument/didChange") && document)
    return take_text(session, parameters, document->language,
                     json_array_get(changes, json_array_size(changes) - 1));
  if (g_str_equal(method, "textDocument/didClose") &&
      g_hash_table_remove(session->documents, uri_in(parameters)))
    return publish(parameters, json_array());
  return NULL;
}

json_t *session_receive(Session *session, const char *bytes, size_t size) {
  json_error_t error;
  json_auto_t *message = json_loadb(bytes, size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
  if (!message)
    return session_refuse(error.text);
  const json_t *id = json_object_get(message, "id"),
               *parameters = json_object_get(message, "params");
  const char *method = json_string_at(message, "method");
  bool has_valid_id = json_is_integer(id) || json_is_string(id);
  if (!*method && (json_object_get(message, "result") || json_object_get(message, "error")))
    return NULL; // a response, though ppc asks nothing
  if (!*method || (id && !has_valid_id))
    return failure(has_valid_id ? id : NULL, INVALID_REQUEST,
                   "a message needs a 'method', and its 'id' is an integer or a string");
  if (id)
    return answer(session, id, method, parameters);
  session->has_ended = g_str_equal(method, "exit");
  return session->documents && !session->is_shut_down ? take_note(session, method, parameters)
                                                      : NULL;
}

void session_clear(Session *session) {
  g_clear_pointer(&session->documents, g_hash_table_unref);
}
