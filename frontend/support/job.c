// A job answers in a file: one byte for how it ended, its messages as JSON, a zero byte, and its
// result. This file is the `main` of the copy, which is why it may end the process.
#include "frontend/support/job.h"

#include "frontend/support/files.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SUCCEEDED = 'y', FAILED = 'n', GAVE_UP = '!', STATUS_TOO_LARGE = 100 };

static int answer_file = -1;

bool job_close_other_files(bool keeps_console) {
  unsigned own = (unsigned)answer_file, first = keeps_console ? 3 : 0;
  return (own == first || close_range(first, own - 1, 0) == 0) &&
         close_range(own + 1, UINT_MAX, 0) == 0;
}

static _Noreturn void answer(char ending, const char *messages, const char *result, size_t size) {
  bool is_written = descriptor_write(answer_file, &ending, 1) &&
                    descriptor_write(answer_file, messages, strlen(messages) + 1) &&
                    descriptor_write(answer_file, result, size);
  _exit(is_written ? 0 : errno == EFBIG ? STATUS_TOO_LARGE : 1);
}

static void give_up(const char *message) {
  answer(GAVE_UP, message, NULL, 0);
}

static _Noreturn void be_job(Work work, void *context, int file) {
  answer_file = file;
  on_fatal_error = give_up;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  json_decref(messages_take()); // the parent has its own
  GString *result = g_string_new("");
  char ending = work(context, result) ? SUCCEEDED : FAILED;
  answer(ending, json_dumps(messages_take(), JSON_COMPACT), result->str, result->len);
}

Job job_start(Work work, void *context) {
  Job job = {.file = memfd_create("answer", MFD_CLOEXEC)};
  job.process = job.file < 0 ? -1 : fork();
  job.process = job.process < 0 ? -errno : job.process;
  if (job.process == 0)
    be_job(work, context, job.file);
  if (job.process < 0 && job.file >= 0)
    close(job.file);
  return job;
}

typedef struct {
  int status; // as waitpid gives it, or minus the error that kept the job from starting
  char *bytes;
  size_t size;
} Answer;

// The jobs that start later do not inherit this memory.
static Answer take_answer(Job job, int status) {
  if (job.process < 0 || job.file < 0)
    return (Answer){.status = job.process};
  size_t size = (size_t)lseek(job.file, 0, SEEK_END);
  char *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, job.file, 0) : MAP_FAILED;
  close(job.file);
  if (bytes == MAP_FAILED)
    return (Answer){.status = status};
  madvise(bytes, size, MADV_DONTFORK);
  return (Answer){status, bytes, size};
}

static bool has_succeeded(Answer answer) {
  return answer.status == 0 && answer.size > 0 && *answer.bytes == SUCCEEDED;
}

static bool open_answer(Answer answer, GString *result) {
  const char *end = answer.size ? memchr(answer.bytes + 1, '\0', answer.size - 1) : NULL;
  if (answer.status < 0)
    return complain("cannot start a process: %s", strerror(-answer.status));
  if (WIFSIGNALED(answer.status) && WTERMSIG(answer.status) == SIGXCPU)
    return complain("this passes the limit on processor time");
  if (WIFSIGNALED(answer.status) && WTERMSIG(answer.status) == SIGPIPE)
    return false; // whoever read the output has seen enough
  if (WIFEXITED(answer.status) && WEXITSTATUS(answer.status) == STATUS_TOO_LARGE)
    return complain("cannot write a result: %s", strerror(EFBIG));
  if (answer.status != 0 || !end)
    return complain("a process of ppc's stopped: %s", WIFSIGNALED(answer.status)
                                                          ? strsignal(WTERMSIG(answer.status))
                                                          : "it gave no answer");
  if (*answer.bytes == GAVE_UP)
    return complain("%s", answer.bytes + 1);
  json_auto_t *messages = json_loads(answer.bytes + 1, 0, NULL);
  messages_add_all(messages);
  g_string_append_len(result, end + 1, answer.bytes + answer.size - (end + 1));
  return has_succeeded(answer);
}

static void drop_answer(Answer answer) {
  if (answer.size)
    munmap(answer.bytes, answer.size);
}

bool job_finish(Job job, GString *result) {
  int status = 0;
  while (job.process > 0 && waitpid(job.process, &status, 0) < 0 && errno == EINTR)
    continue;
  Answer answer = take_answer(job, status);
  bool is_done = open_answer(answer, result);
  drop_answer(answer);
  return is_done;
}

typedef struct {
  const Batch *batch;
  int index;
  Job job;
  Answer answer;
} Slot;

static bool do_task(void *context, GString *result) {
  const Slot *slot = context;
  json_t *value = slot->batch->task(slot->batch->context, slot->index);
  return value && g_string_append(result, json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));
}

// Waits for whichever job ends first.
static Slot *finish_one(Slot *slots, int count) {
  for (;;) {
    int status;
    GPid process = wait(&status);
    for (Slot *slot = slots + count; process > 0 && slot-- > slots;)
      if (slot->job.process == process) {
        slot->answer = take_answer(slot->job, status);
        slot->job.process = 0;
        return slot;
      }
  }
}

// Returns the first that failed, if that stops the batch.
static const Slot *run_slots(const Batch *batch, Slot *slots) {
  const Slot *failed = NULL;
  for (int started = 0, done = 0; done < (failed ? started : batch->count);) {
    Slot *slot = &slots[started];
    if (failed || started == batch->count || started - done == (int)g_get_num_processors()) {
      slot = finish_one(slots, started);
    } else {
      *slot = (Slot){batch, .index = started++};
      slot->job = job_start(do_task, slot);
      if (slot->job.process > 0)
        continue;
      slot->answer = take_answer(slot->job, 0);
    }
    failed = failed || batch->recover || has_succeeded(slot->answer) ? failed : slot;
    for (int i = 0; failed && i < started; i++)
      if (slots[i].job.process > 0)
        kill(slots[i].job.process, SIGKILL);
    done++;
    if (batch->show_progress)
      batch->show_progress(done, batch->count);
  }
  return failed;
}

static void recover(const Batch *batch, int index, GString *text) {
  json_auto_t *value = batch->recover(batch->context, index);
  g_autofree char *dumped = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
  g_string_append(text, dumped);
}

GString *jobs_run_as_text(Batch batch) {
  g_autofree Slot *slots = g_new0(Slot, (gsize)batch.count + 1);
  const Slot *failed = run_slots(&batch, slots);
  g_autoptr(GString) text = g_string_new("[");
  for (int i = 0; i < batch.count; i++) {
    if ((!failed || failed == &slots[i]) &&
        !open_answer(slots[i].answer, g_string_append(text, i ? "," : "")) && batch.recover)
      recover(&batch, i, text);
    drop_answer(slots[i].answer);
  }
  g_string_append_c(text, ']');
  return failed ? NULL : g_steal_pointer(&text);
}

json_t *jobs_run(Batch batch) {
  g_autoptr(GString) text = jobs_run_as_text(batch);
  return text ? json_loadb(text->str, text->len, JSON_ALLOW_NUL, NULL) : NULL;
}
