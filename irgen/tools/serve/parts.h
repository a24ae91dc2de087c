// What the server's files share.
#pragma once

#include "irgen/target/settings.h"
#include "irgen/tools/serve/serve.h"

#include <event2/http.h>

enum { LARGEST_SOURCE = 200000, LARGEST_BODY = 1 << 20 }; // in bytes
enum { HTTP_FORBIDDEN = 403 };

// assets.c. Returns the content type, or NULL if nothing is at that path.
const char *asset_find(const char *path, GString *out);

// library.c
Settings default_settings(void);
// The library without its paths.
void library_write(const json_t *library, GString *out);
// Returns NULL if there is no such exercise.
const char *library_exercise_path(const json_t *library, const char *name);

// answers.c. Each runs in a child. It appends the reply's body, and returns its status.
typedef int Answer(const json_t *library, const json_t *request, GString *body);
Answer answer_compile, answer_run, answer_prove, answer_check;
// Appends a reply that has only the process's messages, and returns `status`.
int answer_with_messages(int status, GString *body);

// reply.c
void reply(struct evhttp_request *request, int status, const char *type, const GString *body);
void reply_with_error(struct evhttp_request *request, int status, const char *message);

// queue.c. Requests of one kind wait in turn for a child.
typedef struct Queue Queue;
typedef struct {
  int most_children, most_waiting;
  int seconds;  // for a child, by the clock
  int niceness; // so that slow work yields to quick work
} QueueLimits;

Queue *queue_new(struct event_base *events, const json_t *library, QueueLimits limits);
void queue_add(Queue *queue, struct evhttp_request *request, Answer *answer);
// Answers for the children that have ended, and starts others.
void queue_collect(Queue *queue);
bool queue_has_child(const Queue *queue, pid_t child);
bool queue_is_empty(const Queue *queue);
// Kills its children, and tells each client to try again.
void queue_abandon(Queue *queue);
void queue_free(Queue *queue);
