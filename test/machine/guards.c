// Tries one thing in a job that is confined or free, and says whether it could:
//   ppc-guards confined|free open|write|inherited|socket|fork|environment|memory|time|answer FILE
// `ppc-guards no-seccomp COMMAND...` runs a command that can load no filter.
#include "frontend/support/job.h"
#include "irgen/tools/machine/isolation.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, SPIN_SECONDS = 3 };

typedef struct {
  bool is_confined;
  const char *way, *path;
  const char *secret; // where the environment has it
  int inherited;
} Attempt;

// A confined process cannot read its clock, so it spins until it is stopped.
static bool spin(void) {
  while (clock() < (clock_t)SPIN_SECONDS * CLOCKS_PER_SEC)
    continue;
  return true;
}

static bool start_process(void) {
  pid_t child = fork();
  if (child == 0)
    _exit(0);
  return child > 0;
}

static bool try(const Attempt *attempt, GString *result) {
  const char *way = attempt->way;
  if (g_str_equal(way, "open") || g_str_equal(way, "write"))
    return open(attempt->path, g_str_equal(way, "open") ? O_RDONLY : O_WRONLY) >= 0;
  if (g_str_equal(way, "inherited"))
    return read(attempt->inherited, &(char){0}, 1) == 1;
  if (g_str_equal(way, "socket"))
    return socket(AF_UNIX, SOCK_STREAM, 0) >= 0;
  if (g_str_equal(way, "fork"))
    return start_process();
  if (g_str_equal(way, "environment"))
    return getenv("SECRET") || *attempt->secret;
  if (g_str_equal(way, "memory"))
    return mmap(NULL, (size_t)200 * MEGABYTE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                -1, 0) != MAP_FAILED;
  if (g_str_equal(way, "answer"))
    memset(g_string_set_size(result, (gsize)2 * MEGABYTE)->str, 'x', (size_t)2 * MEGABYTE);
  return !g_str_equal(way, "time") || spin();
}

static bool work(void *context, GString *result) {
  const Attempt *attempt = context;
  return (!attempt->is_confined ||
          isolate((Limits){1, (size_t)100 * MEGABYTE, .answer_size = MEGABYTE})) &&
         try(attempt, result);
}

int main(int count, char **arguments) {
  if (g_str_equal(arguments[1], "no-seccomp")) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 0);
    return seccomp_load(filter) || execvp(arguments[2], arguments + 2);
  }
  const char *path = arguments[count - 1];
  Attempt attempt = {g_str_equal(arguments[1], "confined"), arguments[2], path, getenv("SECRET"),
                     open(path, O_RDONLY)};
  g_autoptr(GString) result = g_string_new("");
  puts(job_finish(job_start(work, &attempt), result) ? "could" : "could not");
  json_decref(messages_take());
  return 0;
}
