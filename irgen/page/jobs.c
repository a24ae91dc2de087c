// As many jobs run at once as there are processors.
#include "irgen/page/parts.h"

#include "irgen/system/job.h"

#include <poll.h>

typedef struct {
  json_t *(*job)(int index, void *context);
  void *context;
  int index;
  Job running;
  GString *result;
} Task;

static bool work(void *context, GString *result) {
  const Task *task = context;
  json_t *json = task->job(task->index, task->context);
  return json && g_string_append(result, json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY));
}

static bool finish_one(Task *tasks, int count) {
  g_autofree struct pollfd *results = g_new(struct pollfd, (gsize)count);
  for (int i = 0; i < count; i++)
    results[i] =
        (struct pollfd){tasks[i].running.process > 0 ? tasks[i].running.result : -1, POLLIN, 0};
  poll(results, (nfds_t)count, -1);
  for (int i = 0; i < count; i++)
    if (results[i].revents) {
      bool is_done = job_finish(tasks[i].running, tasks[i].result);
      tasks[i].running.process = -1;
      return is_done;
    }
  return false;
}

// The first runs alone, so that a complaint about the program is made once. The last take longest,
// so they start next.
GString *page_run_jobs(int count, json_t *(*job)(int index, void *context), void *context) {
  g_autofree Task *tasks = g_new(Task, (gsize)count);
  for (int i = 0; i < count; i++)
    tasks[i] = (Task){job, context, i, .running.process = -1, .result = g_string_new("")};
  int running = 0;
  bool is_well = true;
  for (int started = 0; started < count && is_well; started++) {
    Task *task = &tasks[(count - started) % count];
    task->running = job_start(work, task);
    is_well = task->running.process > 0;
    running += is_well;
    for (; running > 0 && (started == 0 || running == (int)g_get_num_processors()); running--)
      is_well &= finish_one(tasks, count);
  }
  for (; running > 0; running--)
    is_well &= finish_one(tasks, count);
  g_autoptr(GString) results = g_string_new("[");
  for (int i = 0; i < count; i++) {
    g_string_append(g_string_append(results, i ? "," : ""), tasks[i].result->str);
    g_string_free(tasks[i].result, true);
  }
  g_string_append_c(results, ']');
  return is_well ? g_steal_pointer(&results) : NULL;
}
