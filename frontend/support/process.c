// Starts other programs.
#include "frontend/support/process.h"

#include "frontend/support/messages.h"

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

// On Debian. One of LLVM's tools has its version in its path, as in /usr/lib/llvm-22/bin/clang.
static char *package_of(const char *program) {
  static const char *const PACKAGES[][2] = {{"^dot$", "graphviz"},
                                            {"^ld$", "binutils"},
                                            {"^cc$", "gcc"},
                                            {"^qemu-.*", "qemu-user"},
                                            {"^x86_64-linux-gnu-gcc$", "gcc-x86-64-linux-gnu"},
                                            {"^(.*)-gcc$", "gcc-\\1"},
                                            {".*llvm-(\\d+)/bin/(ld\\.)?(.*)", "\\3-\\1"}};
  for (size_t i = 0; i < G_N_ELEMENTS(PACKAGES); i++) {
    g_autoptr(GRegex) pattern = g_regex_new(PACKAGES[i][0], 0, 0, NULL);
    if (g_regex_match(pattern, program, 0, NULL))
      return g_regex_replace(pattern, program, -1, 0, PACKAGES[i][1], 0, NULL);
  }
  return g_path_get_basename(program);
}

static bool complain_of_start(const GPtrArray *command, const char *role, const char *reason) {
  const char *program = command->pdata[0];
  g_autofree char *path = g_find_program_in_path(program), *package = package_of(program);
  return path ? complain("cannot run %s, '%s': %s", role, program, reason)
              : complain("cannot run %s, '%s': it is not installed, or not on the PATH; its "
                         "package is %s",
                         role, program, package);
}

int command_wait(GPid child) {
  int status;
  waitpid(child, &status, 0);
  interruption_set_victim(0);
  return status;
}

static void pass_on_output(int descriptor) {
  g_autoptr(GString) text = g_string_new("");
  lseek(descriptor, 0, SEEK_SET);
  descriptor_read_all(descriptor, text);
  close(descriptor);
  if (text->len > 0)
    messages_add(
        json_pack("{s:s, s:o}", "severity", "output", "message", json_text(text->str, text->len)));
}

// A tool leads its own session, so that a signal can stop all that it has started.
bool command_run(GPtrArray *command, const char *role, const Scratch *scratch) {
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", scratch->path, true);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  int errors = descriptor_in_memory("", 0);
  posix_spawn_file_actions_t redirection;
  posix_spawn_file_actions_init(&redirection);
  posix_spawn_file_actions_adddup2(&redirection, errors, STDERR_FILENO);
  GPid child;
  int error = posix_spawnp(&child, command->pdata[0], &redirection, &attributes,
                           (char **)command->pdata, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&redirection);
  interruption_set_victim(error ? 0 : -child);
  bool has_succeeded = !error && command_wait(child) == 0;
  pass_on_output(errors);
  if (error)
    return complain_of_start(command, role, strerror(error));
  return has_succeeded || (!interruption_is_pending() &&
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
  int errors = descriptor_in_memory("", 0);
  int pipe = command_start(command, role, input, errors, &child);
  if (pipe >= 0) {
    descriptor_read_all(pipe, output);
    command_wait(child);
    close(pipe);
  }
  pass_on_output(errors);
  return pipe >= 0;
}

bool command_become(GPtrArray *command, const char *role) {
  execvp(command->pdata[0], (char **)command->pdata);
  return complain_of_start(command, role, strerror(errno));
}
