// System calls that are the same on every Linux machine.
#include "runtime/linux/system.h"

enum { ADVISE_NOT_NEEDED = 4, ADVISE_LARGE_PAGES = 14, GREATEST_ERROR = 4095 };

#ifndef MACHINE_HAS_OWN_MAP
static long machine_map(size_t size) {
  return machine_call(CALL_MMAP, 0, (long)size, READ_AND_WRITE, MAP_FLAGS);
}
#endif

void *ppc_system_map(size_t size) {
  long address = machine_map(size);
  bool failed = address < 0 && address >= -GREATEST_ERROR;
  return failed ? NULL : (void *)address; // NOLINT(performance-no-int-to-ptr)
}

static void call_on_pages(long number, char *start, char *end, long argument) {
  start += -(uintptr_t)start % PAGE_BYTES;
  end -= (uintptr_t)end % PAGE_BYTES;
  if (start < end)
    machine_call(number, (long)start, end - start, argument, 0);
}

void ppc_system_unmap(char *start, char *end) {
  call_on_pages(CALL_MUNMAP, start, end, 0);
}

void ppc_system_release(char *start, char *end) {
  call_on_pages(CALL_MADVISE, start, end, ADVISE_NOT_NEEDED);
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

uint64_t ppc_system_address_limit(void) {
  enum { LIMIT_ON_DATA = 2 };
  uint64_t space[] = {UINT64_MAX, UINT64_MAX}, data[] = {UINT64_MAX, UINT64_MAX}; // soft, hard
  machine_call(CALL_PRLIMIT, 0, LIMIT_ON_ADDRESS_SPACE, 0, (long)space);
  machine_call(CALL_PRLIMIT, 0, LIMIT_ON_DATA, 0, (long)data);
  return space[0] < data[0] ? space[0] : data[0];
}

bool ppc_system_output_is_terminal(void) {
  char settings[64];
  return machine_call(CALL_IOCTL, STANDARD_OUTPUT, GET_TERMINAL_SETTINGS, (long)settings, 0) == 0;
}

bool ppc_system_wait(int descriptor, Readiness readiness, int milliseconds) {
  struct {
    int descriptor;
    short wanted, found;
  } request = {descriptor, (short)readiness, 0};
  long time[] = {milliseconds / 1000, milliseconds % 1000 * 1000000L}; // seconds, nanoseconds
  return machine_call(CALL_PPOLL, (long)&request, 1, milliseconds == FOR_EVER ? 0 : (long)time, 0) >
         0;
}

static long transfer(long number, int descriptor, const char *bytes, size_t count,
                     Readiness readiness) {
  long result;
  while ((result = machine_call(number, descriptor, (long)bytes, (long)count, 0)) ==
         -ERROR_WOULD_BLOCK)
    if (!ppc_system_wait(descriptor, readiness, FOR_EVER))
      return -ERROR_INTERRUPTED;
  return result;
}

long ppc_system_read(char *bytes, size_t capacity) {
  long count;
  do
    count = transfer(CALL_READ, STANDARD_INPUT, bytes, capacity, WAIT_TO_READ);
  while (count == -ERROR_INTERRUPTED);
  return count;
}

long ppc_system_write(int descriptor, const char *bytes, size_t count) {
  return transfer(CALL_WRITE, descriptor, bytes, count, WAIT_TO_WRITE);
}
