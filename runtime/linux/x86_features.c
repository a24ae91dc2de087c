// Asks an x86 processor what it can do.
#include "runtime/platform.h"

#include <cpuid.h>

enum { SAVES_SSE_AND_AVX = 0x6 };

COLD static bool ask_for_avx2(void) {
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
    return false;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0)); // which registers the kernel preserves
  return (a & SAVES_SSE_AND_AVX) == SAVES_SSE_AND_AVX && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
         (b & bit_AVX2);
}

bool ppc_has_avx2(void) {
  static enum { UNKNOWN, ABSENT, PRESENT } avx2;
  if (avx2 == UNKNOWN)
    avx2 = ask_for_avx2() ? PRESENT : ABSENT;
  return avx2 == PRESENT;
}
