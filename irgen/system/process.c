// Starts other programs.
#include "irgen/system/process.h"

#include "irgen/system/complain.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// Leaving descriptors alone lets GLib use posix_spawn, which need not copy ppc's memory map.
static const GSpawnFlags FLAGS = G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;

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

bool command_run(GPtrArray *command, const char *role) {
  g_autoptr(GError) error = NULL;
  int status;
  if (!g_spawn_sync(NULL, (char **)command->pdata, NULL, FLAGS, NULL, NULL, NULL, NULL, &status,
                    &error))
    return complain_of_start(command, role, error->message);
  return status == 0 || complain("%s, '%s', failed", role, (char *)command->pdata[0]);
}

int command_start(GPtrArray *command, const char *role, int errors, GPid *child) {
  g_autoptr(GError) error = NULL;
  int output = -1;
  if (!g_spawn_async_with_pipes_and_fds(
          NULL, (const char **)command->pdata, NULL,
          FLAGS | G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, -1, -1,
          errors, NULL, NULL, 0, child, NULL, &output, NULL, &error))
    complain_of_start(command, role, error->message);
  return output;
}

bool command_become(GPtrArray *command, const char *role) {
  execvp(command->pdata[0], (char **)command->pdata);
  return complain_of_start(command, role, strerror(errno));
}
