// The machine that ppc itself runs on, through its C library.
#pragma once

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
  CALL_READ = SYS_read,
  CALL_WRITE = SYS_write,
  CALL_IOCTL = SYS_ioctl,
  CALL_SYSINFO = SYS_sysinfo,
  CALL_MADVISE = SYS_madvise,
  CALL_EXIT_GROUP = SYS_exit_group,
  GET_TERMINAL_SETTINGS = TCGETS,
};

static inline long machine_call(long number, long a, long b, long c, long d) {
  long result = syscall(number, a, b, c, d);
  return result == -1 ? -errno : result;
}

static inline long machine_map(size_t size) {
  return (long)mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                    -1, 0);
}
