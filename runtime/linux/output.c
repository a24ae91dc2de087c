// Buffered output. On a terminal each line appears at once.
#include "runtime/linux/system.h"
#include "runtime/messages.h"

// An integer may be written past the capacity, into the slack.
enum { CAPACITY = 65536, SLACK = 32 };

static char buffer[CAPACITY + SLACK];
static size_t used;
static enum { DEVICE_UNKNOWN, DEVICE_TERMINAL, DEVICE_OTHER } device;

NOINLINE void ppc_flush(void) {
  size_t count = used;
  used = 0;
  if (count > 0 && !ppc_platform_write(STANDARD_OUTPUT, buffer, count))
    ppc_fail(PPC_MESSAGE_OUTPUT, 0, 0, NULL, 0);
}

COLD static void end_line(void) {
  if (device == DEVICE_UNKNOWN)
    device = ppc_system_output_is_terminal() ? DEVICE_TERMINAL : DEVICE_OTHER;
  if (device == DEVICE_TERMINAL)
    ppc_flush();
}

static void commit(const char *end, bool ends_line) {
  used = (size_t)(end - buffer);
  if (used >= CAPACITY)
    ppc_flush();
  else if (ends_line && device != DEVICE_OTHER)
    end_line();
}

void ppc_write_char(int32_t code) {
  buffer[used] = (char)code;
  commit(buffer + used + 1, code == '\n');
}

void ppc_write_text(const char *text, int32_t length) {
  for (int32_t i = 0; i < length; i++)
    ppc_write_char(text[i]);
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
  commit(put_integer(buffer + used, value), false);
}

void ppc_writeln_integer(int32_t value) {
  char *end = put_integer(buffer + used, value);
  *end = '\n';
  commit(end + 1, true);
}
