// -run. The program is in a file that exists only in memory, so none is left however the run ends.
#include "irgen/driver/products.h"

#include "frontend/support/files.h"
#include "frontend/support/interruption.h"
#include "frontend/support/process.h"
#include "runtime/messages.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

// SPIM's banner ends with the line that names its exception handler.
static void skip_banner(int descriptor) {
  g_autoptr(GString) line = g_string_new("");
  for (char byte; descriptor_read(descriptor, &byte, 1) == 1;) {
    if (byte != '\n')
      g_string_append_c(line, byte);
    else if (g_str_has_prefix(line->str, "Loaded: "))
      return;
    else
      g_string_truncate(line, 0);
  }
}

// Passes bytes on as they come, so that prompts appear. Returns false if it cannot write them.
static bool relay(int from, int to) {
  char block[4096];
  ssize_t count;
  while ((count = descriptor_read(from, block, sizeof block)) > 0 &&
         descriptor_write(to, block, (size_t)count))
    continue;
  return count <= 0;
}

static void *feed_input(void *descriptor) {
  relay(STDIN_FILENO, GPOINTER_TO_INT(descriptor));
  close(GPOINTER_TO_INT(descriptor));
  return NULL;
}

// SPIM would take "nothing yet" for the end of the input.
static int blocking_input(void) {
  int ends[2];
  if (!(fcntl(STDIN_FILENO, F_GETFL) & O_NONBLOCK) || !g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
    return STDIN_FILENO;
  g_thread_unref(g_thread_new("input", feed_input, GINT_TO_POINTER(ends[1])));
  return ends[0];
}

int run_in_simulator(const Compilation *compilation, const Listing *listing) {
  g_autofree char *path = file_in_memory(listing->text->str, listing->text->len);
  g_autoptr(GPtrArray) command = command_new();
  compilation->settings.target->platform->simulator_command(compilation->assembly, command);
  command_add(command, path, NULL);
  show_messages();
  int errors = memfd_create("errors", 0); // held back, or they would overtake the relayed output
  g_auto(Deferral) deferral = interruption_defer();
  GPid child;
  int output =
      path ? command_start(command, "the simulator", blocking_input(), errors, &child) : -1;
  if (output < 0)
    return 1;
  skip_banner(output);
  bool is_delivered = relay(output, STDOUT_FILENO);
  if (!is_delivered)
    kill(child, SIGKILL);
  int status = command_wait(child);
  if (!is_delivered && !interruption_is_pending()) {
    fputs(PPC_ERROR_PREFIX PPC_MESSAGE_OUTPUT "\n", stderr);
    return PPC_ERROR_STATUS;
  }
  lseek(errors, 0, SEEK_SET);
  relay(errors, STDERR_FILENO);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

bool run_executable(const Target *target, GBytes *executable) {
  g_autofree char *path =
      file_in_memory(g_bytes_get_data(executable, NULL), g_bytes_get_size(executable));
  if (!path)
    return false;
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, target->emulator, NULL);
  // qemu sets aside all of a 32-bit program's address space at the start.
  struct rlimit space;
  getrlimit(RLIMIT_AS, &space);
  g_autofree char *room = g_strdup_printf("%luM", (unsigned long)(space.rlim_cur / 5 * 2 >> 20));
  if (target->emulator && target->machine.address_size == 4 &&
      space.rlim_cur / 5 * 2 < (rlim_t)2 << 30)
    command_add(command, "-R", room, NULL);
  command_add(command, path, NULL);
  show_messages();
  return command_become(command, target->emulator ? "the emulator" : "the program");
}
