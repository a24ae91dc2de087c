// Buffered output. On a terminal each write appears at once.
#include "runtime/linux/system.h"
#include "runtime/messages.h"

#include <stdatomic.h>

// An integer may be written past the capacity, into the slack.
enum { CAPACITY = 65536, SLACK = 32 };

// After a signal, a reader that takes nothing for this long is given up on.
enum { PATIENCE_MILLISECONDS = 2000, NEVER_BLOCKING_SIZE = 512 };

static char buffer[CAPACITY + SLACK];
static volatile size_t used;
static size_t threshold; // from which the buffer is flushed; 0 until the device is known
static volatile bool is_flushing;
static volatile int pending_signal;

static _Noreturn void deliver_and_die(size_t sent, int signal) {
  for (long count = 1; sent < used && count > 0 &&
                       ppc_system_wait(STANDARD_OUTPUT, WAIT_TO_WRITE, PATIENCE_MILLISECONDS);
       sent += (size_t)count)
    count = ppc_system_write(STANDARD_OUTPUT, buffer + sent,
                             used - sent < NEVER_BLOCKING_SIZE ? used - sent : NEVER_BLOCKING_SIZE);
  ppc_die_of(signal);
}

// Only a flush in progress knows how much it has sent.
void ppc_output_interrupt(int signal) {
  if (!is_flushing)
    deliver_and_die(0, signal);
  pending_signal = signal;
}

NOINLINE void ppc_flush(void) {
  size_t sent = 0;
  long count = 0;
  is_flushing = true;
  while (sent < used && count >= 0 && !pending_signal) {
    count = ppc_platform_write(STANDARD_OUTPUT, buffer + sent, used - sent);
    count = count == -ERROR_INTERRUPTED ? 0 : count;
    sent += count > 0 ? (size_t)count : 0;
  }
  if (pending_signal)
    deliver_and_die(sent, pending_signal);
  used = 0;
  is_flushing = false;
  if (pending_signal)
    ppc_die_of(pending_signal);
  if (count < 0)
    ppc_fail(PPC_MESSAGE_OUTPUT, 0, 0, NULL, 0);
}

COLD static void flush_if_due(void) {
  if (!threshold)
    threshold = ppc_system_output_is_terminal() ? 1 : CAPACITY;
  if (used >= threshold)
    ppc_flush();
}

// A signal's handler must find the bytes in place before they are counted.
static void commit(const char *end) {
  size_t count = (size_t)(end - buffer);
  atomic_signal_fence(memory_order_release);
  used = count;
  if (count >= threshold)
    flush_if_due();
}

void ppc_write_char(int32_t code) {
  char *out = buffer + used;
  *out = (char)code;
  commit(out + 1);
}

void ppc_write_text(const char *text, int32_t length) {
  for (const char *end = text + length; text < end;) {
    char *out = buffer + used;
    while (text < end && out < buffer + CAPACITY)
      *out++ = *text++;
    commit(out);
  }
}

// Writes a number below 10,000 as four digits, less the first `skipped`. It may spoil up to three
// bytes after them. The digits are worked out side by side, one in each byte of a word.
static char *put_group(char *out, uint32_t value, unsigned skipped) {
  uint32_t hundreds = value * 5243 >> 19;
  uint32_t pairs = hundreds | (value - 100 * hundreds) << 16;
  uint32_t tens = pairs * 103 >> 10 & 0x000F000F;
  uint32_t digits = (tens | (pairs - 10 * tens) << 8 | 0x30303030) >> 8 * skipped;
  for (int i = 0; i < 4; i++)
    out[i] = (char)(digits >> 8 * i);
  return out + 4 - skipped;
}

static char *put_leading_group(char *out, uint32_t value) {
  return put_group(out, value, (unsigned)((value < 1000) + (value < 100) + (value < 10)));
}

__attribute__((always_inline)) static inline char *put_integer(char *out, int32_t value) {
  uint32_t magnitude = value < 0 ? -(uint32_t)value : (uint32_t)value;
  *out = '-';
  out += value < 0;
  if (magnitude < 10000)
    return put_leading_group(out, magnitude);
  uint32_t upper = magnitude / 10000;
  if (upper < 10000)
    out = put_leading_group(out, upper);
  else
    out = put_group(put_leading_group(out, upper / 10000), upper % 10000, 0);
  return put_group(out, magnitude % 10000, 0);
}

void ppc_write_integer(int32_t value) {
  commit(put_integer(buffer + used, value));
}

void ppc_writeln_integer(int32_t value) {
  char *end = put_integer(buffer + used, value);
  *end = '\n';
  commit(end + 1);
}
