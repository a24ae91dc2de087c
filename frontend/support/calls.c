// Follows an error's first line with the failing expression, and the calls that led there.
#include "frontend/support/calls.h"

#include "frontend/support/excerpt.h"
#include "runtime/runtime.h"

static const Calls *current;

static void explain(bool has_place) {
  const Call *call = current->innermost;
  if (!call) // the program has ended, and its output cannot be written
    return;
  if (has_place && call->position.line) {
    g_autoptr(GString) excerpt = g_string_new("");
    excerpt_append(excerpt, current->source, current->range_at(current->context, call->position));
    ppc_report_text(excerpt->str);
  }
  for (call = has_place ? call : call->caller; call; call = call->caller)
    ppc_report_call(call->routine, call->position.line);
}

void calls_explain_errors(const Calls *calls) {
  current = calls;
  ppc_explain = calls ? explain : NULL;
}
