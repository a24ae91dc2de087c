// One editor's conversation with ppc, in the Language Server Protocol, version 3.17.
#pragma once

#include "frontend/support/messages.h"

typedef struct {
  GHashTable *documents; // by URI; NULL until the editor has asked to initialise
  bool is_shut_down, has_ended;
} Session;

// Takes the body of a message, and returns the message to send back, or NULL.
json_t *session_receive(Session *session, const char *bytes, size_t size);
// For a message that has no body to read.
json_t *session_refuse(const char *reason);
void session_clear(Session *session);
