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

// SPIM's banner ends with the line that names its exception handler. The rest is passed on as it
// comes, so that prompts appear.
static void copy_without_banner(int descriptor) {
  g_autoptr(GString) line = g_string_new("");
  char block[4096];
  while (read(descriptor, block, 1) == 1 &&
         !(*block == '\n' && g_str_has_prefix(line->str, "Loaded: ")))
    if (*block == '\n')
      g_string_truncate(line, 0);
    else
      g_string_append_c(line, *block);
  for (ssize_t count; (count = read(descriptor, block, sizeof block)) > 0;)
    if (fwrite(block, 1, (size_t)count, stdout) == 0 || fflush(stdout) != 0)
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
  int output = path ? command_start(command, "the simulator", &child) : -1;
  if (output < 0)
    return 1;
  copy_without_banner(output);
  int status;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
