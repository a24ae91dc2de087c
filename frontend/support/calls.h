// An interpreter's stack of calls, kept only so that a run-time error can say how it was reached.
#pragma once

#include "frontend/support/source.h"

typedef struct Call {
  const char *routine; // NULL for the main block
  Position position;   // of the call that it is making, or of what may fail next
  struct Call *caller;
} Call;

typedef struct {
  const Source *source;
  Call *innermost;
  // The whole of the expression that has that position.
  Range (*range_at)(const void *context, Position position);
  const void *context;
} Calls;

// Makes a run-time error go on with these, until it is called with NULL.
void calls_explain_errors(const Calls *calls);
