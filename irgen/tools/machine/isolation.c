// The filter is an allow-list. Any other system call fails, as if it were not permitted.
#include "irgen/tools/machine/isolation.h"

#include "frontend/support/job.h"

#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

// With no descriptor left but its own, these reach nothing outside the process.
static const int ALLOWED[] = {
    SCMP_SYS(read),       SCMP_SYS(write),          SCMP_SYS(poll),
    SCMP_SYS(ppoll),      SCMP_SYS(mmap),           SCMP_SYS(munmap),
    SCMP_SYS(mprotect),   SCMP_SYS(mremap),         SCMP_SYS(madvise),
    SCMP_SYS(brk),        SCMP_SYS(futex),          SCMP_SYS(exit_group),
    SCMP_SYS(getpid),     SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn),
    SCMP_SYS(sigaltstack)};

// A job is a plain copy of the process, so it is confined as well.
static const int ALLOWED_FOR_JOBS[] = {SCMP_SYS(memfd_create), SCMP_SYS(wait4), SCMP_SYS(lseek),
                                       SCMP_SYS(close),        SCMP_SYS(fcntl), SCMP_SYS(dup),
                                       SCMP_SYS(dup2),         SCMP_SYS(dup3)};

// The strings themselves lie on the first stack, where they would stay.
static void erase_environment(void) {
  for (char **variable = environ; variable && *variable; variable++)
    explicit_bzero(*variable, strlen(*variable));
  clearenv();
}

static size_t memory_in_use(void) {
  g_autofree char *pages = NULL;
  return g_file_get_contents("/proc/self/statm", &pages, NULL, NULL)
             ? g_ascii_strtoull(pages, NULL, 10) * (size_t)getpagesize()
             : 0;
}

// A limit that is lower already stays.
static bool limit(int resource, rlim_t soft, rlim_t hard) {
  struct rlimit now;
  getrlimit((__rlimit_resource_t)resource, &now);
  return setrlimit((__rlimit_resource_t)resource,
                   &(struct rlimit){MIN(soft, now.rlim_cur), MIN(hard, now.rlim_max)}) == 0;
}

static int load_filter(bool starts_jobs) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  int error = filter ? seccomp_attr_set(filter, SCMP_FLTATR_API_SYSRAWRC, 1) : -ENOMEM;
  for (size_t i = 0; !error && i < G_N_ELEMENTS(ALLOWED); i++)
    error = seccomp_rule_add(filter, SCMP_ACT_ALLOW, ALLOWED[i], 0);
  for (size_t i = 0; !error && starts_jobs && i < G_N_ELEMENTS(ALLOWED_FOR_JOBS); i++)
    error = seccomp_rule_add(filter, SCMP_ACT_ALLOW, ALLOWED_FOR_JOBS[i], 0);
  if (!error && starts_jobs)
    error =
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1,
                         SCMP_A0(SCMP_CMP_EQ, CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | SIGCHLD));
  error = error ? error : seccomp_load(filter);
  seccomp_release(filter);
  return -error;
}

// GLib and LLVM abort when they cannot allocate.
static void stop_for_fault(int signal) {
  (void)signal;
  // NOLINTNEXTLINE(bugprone-signal-handler): the process ends here, whatever state it is in.
  on_fatal_error(errno == ENOMEM ? "this passes the limit on memory"
                                 : "this made the process that read it fail");
}

bool isolate(Limits limits) {
  static bool is_confined;
  if (is_confined)
    return true;
  size_t used = memory_in_use(), memory = used + limits.memory;
  rlim_t seconds = (rlim_t)limits.seconds,
         size = limits.answer_size ? limits.answer_size : RLIM_INFINITY;
  erase_environment();
  json_object_seed(0);
  signal(SIGXCPU, SIG_DFL);
  signal(SIGABRT, stop_for_fault);
  signal(SIGSEGV, stop_for_fault);
  bool is_limited = used && limit(RLIMIT_AS, memory, memory) &&
                    limit(RLIMIT_CPU, seconds, seconds + 1) && limit(RLIMIT_FSIZE, size, size) &&
                    limit(RLIMIT_CORE, 0, 0) && job_close_other_files(limits.keeps_console);
  int error = is_limited ? load_filter(limits.starts_jobs) : errno;
  is_confined = is_limited && !error;
  return is_confined ||
         complain(
             "ppc reads a student's code only in a confined process, and cannot make one here: %s",
             strerror(error));
}
