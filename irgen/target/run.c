// Runs a product from a file that exists only in memory, so none is left however the run ends.
#include "irgen/target/link.h"

#include "irgen/system/complain.h"
#include "irgen/system/process.h"
#include "irgen/target/simulator.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Returns a path under which ppc and its children can open the bytes, or NULL.
static char *memory_file(const void *bytes, size_t size) {
  int descriptor = memfd_create("program", 0);
  if (descriptor >= 0 && write(descriptor, bytes, size) == (ssize_t)size)
    return g_strdup_printf("/proc/self/fd/%d", descriptor);
  complain("cannot hold the program in memory: %s", strerror(errno));
  return NULL;
}

bool run_executable(const Target *target, GBytes *executable) {
  g_autofree char *path =
      memory_file(g_bytes_get_data(executable, NULL), g_bytes_get_size(executable));
  if (!path)
    return false;
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, target->emulator, NULL);
  command_add(command, path, NULL);
  return command_become(command, target->emulator ? "the emulator" : "the program");
}

// SPIM's banner ends with the line that names its exception handler.
static void skip_banner(int descriptor) {
  g_autoptr(GString) line = g_string_new("");
  for (char byte; read(descriptor, &byte, 1) == 1;) {
    if (byte != '\n')
      g_string_append_c(line, byte);
    else if (g_str_has_prefix(line->str, "Loaded: "))
      return;
    else
      g_string_truncate(line, 0);
  }
}

// Passes bytes on as they come, so that prompts appear.
static void relay(int descriptor, FILE *stream) {
  char block[4096];
  for (ssize_t count; (count = read(descriptor, block, sizeof block)) > 0;)
    if (fwrite(block, 1, (size_t)count, stream) == 0 || fflush(stream) != 0)
      break;
  close(descriptor);
}

int run_in_spim(const Assembly *assembly, const Listing *listing) {
  g_autofree char *path = memory_file(listing->text->str, listing->text->len);
  g_autofree char *options = simulator_spim_options(assembly);
  g_auto(GStrv) words = g_strsplit(options, " ", -1);
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, "spim", NULL);
  for (char **word = words; *word; word++)
    command_add(command, *word, NULL);
  command_add(command, "-file", path, NULL);
  GPid child;
  int errors = memfd_create("errors", 0); // held back, or they would overtake the relayed output
  int output = path ? command_start(command, "the simulator", errors, &child) : -1;
  if (output < 0)
    return 1;
  skip_banner(output);
  relay(output, stdout);
  int status;
  waitpid(child, &status, 0);
  lseek(errors, 0, SEEK_SET);
  relay(errors, stderr);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
