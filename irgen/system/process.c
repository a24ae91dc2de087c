// Starts other programs.
#include "irgen/system/process.h"

#include "irgen/system/complain.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

GPtrArray *command_new(void) {
  return g_ptr_array_new_null_terminated(0, NULL, true);
}

void command_add(GPtrArray *command, ...) {
  va_list arguments;
  va_start(arguments, command);
  for (char *argument; (argument = va_arg(arguments, char *));)
    g_ptr_array_add(command, argument);
  va_end(arguments);
}

static bool complain_of_start(const GPtrArray *command, const char *role, const char *reason) {
  g_autofree char *path = g_find_program_in_path(command->pdata[0]);
  return complain("cannot run %s, '%s': %s", role, (char *)command->pdata[0],
                  path ? reason : "it is not installed, or not on the PATH");
}

int command_wait(GPid child) {
  int status;
  waitpid(child, &status, 0);
  interruption_set_victim(0);
  return status;
}

// A tool leads its own session, so that a signal can stop all that it has started.
bool command_run(GPtrArray *command, const char *role, const Scratch *scratch) {
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", scratch->path, true);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  GPid child;
  int error = posix_spawnp(&child, command->pdata[0], NULL, &attributes, (char **)command->pdata,
                           environment);
  posix_spawnattr_destroy(&attributes);
  if (error)
    return complain_of_start(command, role, strerror(error));
  interruption_set_victim(-child);
  return command_wait(child) == 0 ||
         (!interruption_is_pending() &&
          complain("%s, '%s', failed", role, (char *)command->pdata[0]));
}

// At a terminal, Ctrl-C reaches the child too, and is for ppc to act on.
static void bind_to_parent(void *unused) {
  (void)unused;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  sigprocmask(SIG_BLOCK, &interrupt, NULL);
}

int command_start(GPtrArray *command, const char *role, int input, int errors, GPid *child) {
  g_autoptr(GError) error = NULL;
  int output = -1;
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                      G_SPAWN_DO_NOT_REAP_CHILD |
                      (input == STDIN_FILENO ? G_SPAWN_CHILD_INHERITS_STDIN : 0);
  if (g_spawn_async_with_pipes_and_fds(NULL, (const char **)command->pdata, NULL, flags,
                                       bind_to_parent, NULL, input == STDIN_FILENO ? -1 : input, -1,
                                       errors, NULL, NULL, 0, child, NULL, &output, NULL, &error))
    interruption_set_victim(*child);
  else
    complain_of_start(command, role, error->message);
  return output;
}

bool command_read(GPtrArray *command, const char *role, int input, GString *output) {
  GPid child;
  int pipe = command_start(command, role, input, STDERR_FILENO, &child);
  if (pipe < 0)
    return false;
  descriptor_read_all(pipe, output);
  command_wait(child);
  close(pipe);
  return true;
}

bool command_become(GPtrArray *command, const char *role) {
  execvp(command->pdata[0], (char **)command->pdata);
  return complain_of_start(command, role, strerror(errno));
}
