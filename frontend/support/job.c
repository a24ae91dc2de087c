// A job answers through a pipe: one byte for how it ended, its messages as JSON, a zero byte, and
// its result. This file is the `main` of the copy, which is why it may end the process.
#include "frontend/support/job.h"

#include "frontend/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SUCCEEDED = 'y', FAILED = 'n', GAVE_UP = '!' };

static int answer_pipe;

static _Noreturn void answer(char ending, const char *messages, const char *result, size_t size) {
  _exit(!(descriptor_write(answer_pipe, &ending, 1) &&
          descriptor_write(answer_pipe, messages, strlen(messages) + 1) &&
          descriptor_write(answer_pipe, result, size)));
}

static void give_up(const char *message) {
  answer(GAVE_UP, message, NULL, 0);
}

static _Noreturn void be_job(Work work, void *context, int pipe) {
  answer_pipe = pipe;
  on_fatal_error = give_up;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  json_decref(messages_take()); // the parent has its own
  GString *result = g_string_new("");
  char ending = work(context, result) ? SUCCEEDED : FAILED;
  answer(ending, json_dumps(messages_take(), JSON_COMPACT), result->str, result->len);
}

Job job_start(Work work, void *context) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return (Job){.process = -errno};
  Job job = {fork(), ends[0]};
  job.process = job.process < 0 ? -errno : job.process;
  if (job.process <= 0)
    close(ends[0]);
  if (job.process == 0)
    be_job(work, context, ends[1]);
  close(ends[1]);
  return job;
}

bool job_finish(Job job, GString *result) {
  if (job.process < 0)
    return complain("cannot start a process: %s", strerror(-job.process));
  g_autoptr(GString) bytes = g_string_new("");
  descriptor_read_all(job.pipe, bytes);
  close(job.pipe);
  int status = 0;
  waitpid(job.process, &status, 0);
  const char *end = memchr(bytes->str, '\0', bytes->len);
  if (status != 0 || !end)
    return complain("a process of ppc's stopped: %s",
                    WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave no answer");
  if (*bytes->str == GAVE_UP)
    return complain("%s", bytes->str + 1);
  json_auto_t *messages = json_loads(bytes->str + 1, 0, NULL);
  for (size_t i = 0; i < json_array_size(messages); i++)
    messages_add(json_incref(json_array_get(messages, i)));
  g_string_append_len(result, end + 1, bytes->str + bytes->len - (end + 1));
  return *bytes->str == SUCCEEDED;
}

typedef struct {
  Task task;
  void *context;
  int index;
  Job job;
  GString *result;
} Slot;

static bool do_task(void *context, GString *result) {
  const Slot *slot = context;
  json_t *value = slot->task(slot->context, slot->index);
  return value && g_string_append(result, json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));
}

// Waits for whichever job answers first. Once one has failed, the others' messages are dropped.
static bool finish_one(Slot *slots, struct pollfd *pipes, int count, bool is_well) {
  while (poll(pipes, (nfds_t)count, -1) <= 0)
    continue;
  int index = 0;
  while (!pipes[index].revents)
    index++;
  pipes[index].fd = -1;
  if (is_well)
    return job_finish(slots[index].job, slots[index].result);
  kill(slots[index].job.process, SIGKILL);
  waitpid(slots[index].job.process, NULL, 0);
  close(slots[index].job.pipe);
  return false;
}

GString *jobs_run_as_text(Task task, void *context, int count) {
  g_autofree Slot *slots = g_new(Slot, (gsize)count);
  g_autofree struct pollfd *pipes = g_new(struct pollfd, (gsize)count);
  int started = 0, running = 0;
  bool is_well = true;
  while (running > 0 || (is_well && started < count)) {
    if (!is_well || started == count || running == (int)g_get_num_processors()) {
      is_well = finish_one(slots, pipes, started, is_well);
      running--;
      continue;
    }
    Slot *slot = &slots[started];
    *slot = (Slot){task, context, started, .result = g_string_new("")};
    slot->job = job_start(do_task, slot);
    is_well = slot->job.process > 0 || job_finish(slot->job, NULL);
    pipes[started++] = (struct pollfd){is_well ? slot->job.pipe : -1, POLLIN, 0};
    running += is_well;
  }
  g_autoptr(GString) text = g_string_new("[");
  for (int i = 0; i < started; i++) {
    g_string_append(g_string_append(text, i ? "," : ""), slots[i].result->str);
    g_string_free(slots[i].result, true);
  }
  g_string_append_c(text, ']');
  return is_well ? g_steal_pointer(&text) : NULL;
}

json_t *jobs_run(Task task, void *context, int count) {
  g_autoptr(GString) text = jobs_run_as_text(task, context, count);
  return text ? json_loadb(text->str, text->len, JSON_ALLOW_NUL, NULL) : NULL;
}
