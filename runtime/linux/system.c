// System calls that are the same on every Linux machine.
#include "runtime/linux/system.h"

enum { INTERRUPTED = 4, ADVISE_LARGE_PAGES = 14, GREATEST_ERROR = 4095 };

void *ppc_system_map(size_t size) {
  long address = machine_map(size);
  bool failed = address < 0 && address >= -GREATEST_ERROR;
  return failed ? NULL : (void *)address; // NOLINT(performance-no-int-to-ptr)
}

void ppc_system_prefer_large_pages(void *start, size_t size) {
  machine_call(CALL_MADVISE, (long)start, (long)size, ADVISE_LARGE_PAGES, 0);
}

uint64_t ppc_system_memory_size(void) {
  struct {
    unsigned long uptime, loads[3], total_ram, other_ram[3], total_swap, free_swap;
    unsigned short processes;
    unsigned long high[2];
    unsigned unit;
    char padding[8];
  } facts = {0};
  machine_call(CALL_SYSINFO, (long)&facts, 0, 0, 0);
  return ((uint64_t)facts.total_ram + facts.total_swap) * facts.unit;
}

bool ppc_system_output_is_terminal(void) {
  char settings[64];
  return machine_call(CALL_IOCTL, STANDARD_OUTPUT, GET_TERMINAL_SETTINGS, (long)settings, 0) == 0;
}

bool ppc_system_write(int descriptor, const char *bytes, size_t count) {
  while (count > 0) {
    long written = machine_call(CALL_WRITE, descriptor, (long)bytes, (long)count, 0);
    if (written == -INTERRUPTED)
      continue;
    if (written <= 0)
      return false;
    bytes += written;
    count -= (size_t)written;
  }
  return true;
}
