// A job sends its result through a pipe, which no limit on the size of files applies to.
#include "irgen/system/job.h"

#include "irgen/system/files.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

Job job_start(bool (*work)(void *context, GString *result), void *context) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return (Job){.process = -1};
  GPid process = fork();
  close(ends[process != 0]);
  if (process < 0)
    close(ends[0]);
  if (process != 0)
    return (Job){process, ends[0]};
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  GString *bytes = g_string_new("");
  _exit(!work(context, bytes) || !descriptor_write(ends[1], bytes->str, bytes->len));
}

bool job_finish(Job job, GString *result) {
  if (job.process < 0)
    return false;
  descriptor_read_all(job.result, result);
  close(job.result);
  int status;
  if (waitpid(job.process, &status, 0) < 0)
    return false;
  if (WIFSIGNALED(status))
    raise(WTERMSIG(status));
  return status == 0;
}
