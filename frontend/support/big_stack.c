// The big stack belongs to a thread of its own. Only the pages that get used take memory. Under a
// limit it is smaller, and running out of it, or of memory, is a refusal like any other.
#include "frontend/support/big_stack.h"

#include "frontend/support/messages.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

// What an interpreter's recursion leaves of the stack is enough for the deepest expression.
#define FULL_SIZE ((size_t)2 << 30)
enum { GUARD_SIZE = 1 << 20, HANDLER_STACK_SIZE = 1 << 16 };

static char *stack;
static size_t stack_size;

typedef struct {
  void (*function)(void *);
  void *argument;
} Task;

static void refuse_for_memory(void) {
  on_fatal_error("out of memory; the program is too large for this limit (see ulimit -v)");
}

// GLib and LLVM abort when they cannot allocate. Any other fault is ppc's own, and stays one.
static void handle_fault(int number, siginfo_t *facts, void *context) {
  (void)context;
  if (number == SIGSEGV && (uintptr_t)facts->si_addr - (uintptr_t)stack < GUARD_SIZE)
    on_fatal_error("the program is nested too deeply for this limit on memory (see ulimit -v)");
  if (errno == ENOMEM)
    refuse_for_memory();
  raise(number);
}

static void handle_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                              void *unused) {
  if (strstr(message, "failed to allocate"))
    refuse_for_memory();
  g_log_default_handler(domain, level, message, unused);
}

static void *start(void *argument) {
  static char handler_stack[HANDLER_STACK_SIZE];
  const Task *task = argument;
  if (stack_size < FULL_SIZE) {
    struct sigaction action = {.sa_sigaction = handle_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | (int)SA_RESETHAND};
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    g_log_set_default_handler(handle_glib_error, NULL);
  }
  task->function(task->argument);
  return NULL;
}

// The first thread takes no signal meanwhile, so that they reach the one that does the work.
static int run_thread(Task *task) {
  pthread_attr_t attributes;
  pthread_t thread;
  sigset_t all, earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &earlier);
  pthread_attr_init(&attributes);
  pthread_attr_setsigmask_np(&attributes, &earlier);
  pthread_attr_setstack(&attributes, stack + GUARD_SIZE, stack_size - GUARD_SIZE);
  int error = pthread_create(&thread, &attributes, start, task);
  if (!error)
    pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &earlier, NULL);
  return error;
}

bool big_stack_run(void (*function)(void *), void *argument) {
  struct rlimit space, data;
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  stack_size = MIN(FULL_SIZE, MIN(space.rlim_cur, data.rlim_cur) / PPC_STACK_SHARE);
  stack_size -= stack_size % GUARD_SIZE;
  stack = mmap(NULL, stack_size, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    return false;
  mprotect(stack, GUARD_SIZE, PROT_NONE);
  int error = run_thread(&(Task){function, argument});
  munmap(stack, stack_size);
  errno = error;
  return !error;
}

const char *big_stack_recursion_limit(void) {
  return stack + stack_size / 2;
}
