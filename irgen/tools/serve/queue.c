// Gives each request a child, a few at a time. A child leads a group of processes, so that one
// signal stops it with its jobs, Graphviz and Z3. Its answer is the status, in three digits, and
// the body.
#include "irgen/tools/serve/parts.h"

#include "frontend/support/job.h"

#include <event2/buffer.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_LENGTH = 3 };

struct Queue {
  struct event_base *events;
  const json_t *library;
  QueueLimits limits;
  GQueue waiting, running; // of Ticket
};

typedef struct {
  Queue *queue;
  struct evhttp_request *request;
  Answer *answer;
  Job job;
  struct event *timer;
  bool is_late;
} Ticket;

Queue *queue_new(struct event_base *events, const json_t *library, QueueLimits limits) {
  Queue queue = {events, library, limits, G_QUEUE_INIT, G_QUEUE_INIT};
  return g_memdup2(&queue, sizeof queue);
}

static int parse_and_answer(const Ticket *ticket, GString *body) {
  struct evbuffer *input = evhttp_request_get_input_buffer(ticket->request);
  size_t size = evbuffer_get_length(input);
  json_error_t error;
  json_t *request = json_loadb(size ? (const char *)evbuffer_pullup(input, -1) : "", size,
                               JSON_ALLOW_NUL, &error);
  if (json_is_object(request))
    return ticket->answer(ticket->queue->library, request, body);
  complain("the request must be a JSON object%s%s", request ? "" : ": ", request ? "" : error.text);
  return answer_with_messages(HTTP_BADREQUEST, body);
}

// The child keeps neither the server's handlers of signals nor its clients' sockets.
static bool be_child(void *context, GString *result) {
  const Ticket *ticket = context;
  QueueLimits limits = ticket->queue->limits;
  setpgid(0, 0);
  signal(SIGCHLD, SIG_DFL);
  signal(SIGTERM, SIG_DFL);
  signal(SIGINT, SIG_DFL);
  setpriority(PRIO_PROCESS, 0, limits.niceness);
  setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)limits.seconds, (rlim_t)limits.seconds + 1});
  job_close_other_files(true);
  int status = parse_and_answer(ticket, g_string_append(result, "000"));
  g_autofree char *digits = g_strdup_printf("%d", status);
  return g_string_overwrite(result, 0, digits);
}

static void give_up_on(evutil_socket_t unused, short what, void *context) {
  (void)unused, (void)what;
  Ticket *ticket = context;
  ticket->is_late = true;
  kill(-ticket->job.process, SIGKILL);
}

static void finish(Ticket *ticket) {
  g_autoptr(GString) result = g_string_new("");
  if (ticket->job.process > 0)
    kill(-ticket->job.process, SIGKILL); // whatever it left running
  int status = HTTP_INTERNAL;
  if (job_finish(ticket->job, result)) {
    g_autofree char *digits = g_strndup(result->str, STATUS_LENGTH);
    status = (int)g_ascii_strtoll(digits, NULL, 10);
    g_string_erase(result, 0, STATUS_LENGTH);
    json_decref(messages_take());
  } else {
    if (ticket->is_late) {
      json_decref(messages_take());
      complain("this takes more than %d seconds, which is the server's limit",
               ticket->queue->limits.seconds);
    }
    answer_with_messages(status, g_string_truncate(result, 0));
  }
  reply(ticket->request, status, "application/json", result);
  g_clear_pointer(&ticket->timer, event_free);
  g_free(ticket);
}

static void start_some(Queue *queue) {
  while (queue->waiting.length > 0 && (int)queue->running.length < queue->limits.most_children) {
    Ticket *ticket = g_queue_pop_head(&queue->waiting);
    ticket->job = job_start(be_child, ticket);
    if (ticket->job.process < 0) {
      finish(ticket);
      continue;
    }
    setpgid(ticket->job.process, 0); // the child may not have run yet
    ticket->timer = evtimer_new(queue->events, give_up_on, ticket);
    evtimer_add(ticket->timer, &(struct timeval){.tv_sec = queue->limits.seconds});
    g_queue_push_tail(&queue->running, ticket);
  }
}

void queue_add(Queue *queue, struct evhttp_request *request, Answer *answer) {
  if ((int)queue->waiting.length >= queue->limits.most_waiting) {
    reply_with_error(request, HTTP_SERVUNAVAIL, "the server is busy; try again in a moment");
    return;
  }
  Ticket ticket = {queue, request, .answer = answer};
  g_queue_push_tail(&queue->waiting, g_memdup2(&ticket, sizeof ticket));
  start_some(queue);
}

static bool has_ended(const Ticket *ticket) {
  siginfo_t facts = {0};
  waitid(P_PID, (id_t)ticket->job.process, &facts, WEXITED | WNOHANG | WNOWAIT);
  return facts.si_pid != 0;
}

void queue_collect(Queue *queue) {
  for (guint count = queue->running.length; count > 0; count--) {
    Ticket *ticket = g_queue_pop_head(&queue->running);
    if (has_ended(ticket))
      finish(ticket);
    else
      g_queue_push_tail(&queue->running, ticket);
  }
  start_some(queue);
}

bool queue_has_child(const Queue *queue, pid_t child) {
  const GList *link = queue->running.head;
  while (link && ((const Ticket *)link->data)->job.process != child)
    link = link->next;
  return link;
}

bool queue_is_empty(const Queue *queue) {
  return queue->running.length == 0;
}

void queue_abandon(Queue *queue) {
  g_autoptr(GString) unread = g_string_new("");
  for (Ticket *ticket;
       (ticket = g_queue_pop_head(queue->running.length ? &queue->running : &queue->waiting));) {
    if (ticket->timer) {
      kill(-ticket->job.process, SIGKILL);
      job_finish(ticket->job, unread);
      json_decref(messages_take());
      event_free(ticket->timer);
    }
    reply_with_error(ticket->request, HTTP_SERVUNAVAIL, "the server is stopping");
    g_free(ticket);
  }
}

void queue_free(Queue *queue) {
  g_free(queue);
}
