// Runs an executable from a file that exists only in memory, so none is left however the run ends.
#include "irgen/target/linux/linux.h"

#include "irgen/system/process.h"

#include <sys/resource.h>

bool linux_run(const Target *target, GBytes *executable) {
  g_autofree char *path =
      file_in_memory(g_bytes_get_data(executable, NULL), g_bytes_get_size(executable));
  if (!path)
    return false;
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, target->emulator, NULL);
  // qemu sets aside all of the program's address space at the start.
  struct rlimit space;
  getrlimit(RLIMIT_AS, &space);
  g_autofree char *room = g_strdup_printf("%luM", (unsigned long)(space.rlim_cur / 5 * 2 >> 20));
  if (target->emulator && space.rlim_cur / 5 * 2 < (rlim_t)2 << 30)
    command_add(command, "-R", room, NULL);
  command_add(command, path, NULL);
  return command_become(command, target->emulator ? "the emulator" : "the program");
}
