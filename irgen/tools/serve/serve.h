// The page, live. One thread speaks HTTP, and reads nothing that a student wrote: each request's
// body goes to a child process, which confines itself. docs/server.md has the requests and the
// limits.
#pragma once

#include "frontend/support/messages.h"

#include <event2/event.h>

typedef struct Server Server;

// Reads the examples, and the folder's exercises, or with NULL, ppc's own. It complains of each
// that is faulty, and leaves it out. Returns NULL after a complaint.
json_t *library_read(const char *examples_folder, const char *exercises_folder);

// Listens at once. Returns NULL after a complaint.
Server *server_new(struct event_base *events, const char *host, int port, const json_t *library);
int server_port(const Server *server);
// Takes no more requests, and ends the loop of events once those that it has are answered.
void server_stop(Server *server);
void server_free(Server *server);
