// The machine that ppc itself runs on, through its C library.
#pragma once

#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MACHINE_PAGE_BYTES 65536 // the largest that any host may have

enum {
  CALL_READ = SYS_read,
  CALL_WRITE = SYS_write,
  CALL_PPOLL = SYS_ppoll,
  CALL_MUNMAP = SYS_munmap,
  CALL_GETTID = SYS_gettid,
  CALL_TKILL = SYS_tkill,
  CALL_PRLIMIT = SYS_prlimit64,
  CALL_IOCTL = SYS_ioctl,
  CALL_SYSINFO = SYS_sysinfo,
  CALL_MADVISE = SYS_madvise,
  GET_TERMINAL_SETTINGS = TCGETS,
  LIMIT_ON_ADDRESS_SPACE = RLIMIT_AS,
  SIGNAL_TIME_LIMIT = SIGXCPU,
};

static inline long machine_call(long number, long a, long b, long c, long d) {
  long result = syscall(number, a, b, c, d);
  return result == -1 ? -errno : result;
}

static inline SignalHandler machine_handle_signal(int signal, SignalHandler handler) {
  struct sigaction earlier;
  sigaction(signal, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_NODEFER}, &earlier);
  return earlier.sa_handler;
}

#define MACHINE_HAS_OWN_MAP
static inline long machine_map(size_t size) {
  return (long)mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                    -1, 0);
}
