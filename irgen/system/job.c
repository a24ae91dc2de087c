// A job leaves its result in a file in memory, so it never waits for a reader.
#include "irgen/system/job.h"

#include "irgen/system/files.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

Job job_start(bool (*work)(void *context, GString *result), void *context) {
  int result = descriptor_in_memory("", 0);
  GPid process = result < 0 ? -1 : fork();
  if (process < 0)
    close(result);
  if (process != 0)
    return (Job){process, result};
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  GString *bytes = g_string_new("");
  _exit(!work(context, bytes) || !descriptor_write(result, bytes->str, bytes->len));
}

bool job_finish(Job job, GString *result) {
  int status;
  if (job.process < 0 || waitpid(job.process, &status, 0) < 0)
    return false;
  if (WIFSIGNALED(status))
    raise(WTERMSIG(status));
  lseek(job.result, 0, SEEK_SET);
  descriptor_read_all(job.result, result);
  close(job.result);
  return status == 0;
}
