// Sends a reply, under a policy that lets the page load only what this server has.
#include "irgen/tools/serve/parts.h"

#include <event2/buffer.h>

static const char *const HEADERS[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' "
     "data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-cache"}};

void reply(struct evhttp_request *request, int status, const char *type, const GString *body) {
  struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
  for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++)
    evhttp_add_header(headers, HEADERS[i][0], HEADERS[i][1]);
  evhttp_add_header(headers, "Content-Type", type);
  if (status == HTTP_SERVUNAVAIL)
    evhttp_add_header(headers, "Retry-After", "2");
  if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
    evbuffer_add(evhttp_request_get_output_buffer(request), body->str, body->len);
  evhttp_send_reply(request, status, NULL, NULL);
}

void reply_with_error(struct evhttp_request *request, int status, const char *message) {
  g_autoptr(GString) body = g_string_new("");
  complain("%s", message);
  reply(request, answer_with_messages(status, body), "application/json", body);
}
