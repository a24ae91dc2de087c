// Buffered input.
#include "runtime/messages.h"
#include "runtime/platform.h"

enum { CAPACITY = 65536, LONGEST_SHOWN_WORD = 40 };

// The unread input is from `next` to `end`, where a zero byte stops every scan.
static unsigned char buffer[CAPACITY + 1];
static unsigned char *next = buffer, *end = buffer;
static bool has_ended;

// Reads more after the unread input, which it may move. Returns false if nothing came.
NOINLINE static bool refill(void) {
  unsigned char *kept = buffer;
  for (const unsigned char *byte = next; byte < end; byte++)
    *kept++ = *byte;
  ppc_flush(); // so that a prompt appears
  size_t room = (size_t)(buffer + CAPACITY - kept);
  size_t count = has_ended ? 0 : ppc_platform_read((char *)kept, room);
  has_ended = count == 0;
  next = buffer;
  end = kept + count;
  *end = 0;
  return count > 0;
}

int32_t ppc_read_char(void) {
  return next < end || refill() ? *next++ : -1;
}

void ppc_input_reset(void) {
  next = end = buffer;
  *end = 0;
  has_ended = false;
}

int ppc_input_take_lookahead(void) {
  return next < end ? *next++ : -1;
}

static bool is_separator(unsigned byte) {
  return byte - 1 < ' ';
}

// Makes `next` the start of a whole word, and returns its length: 0 at the end of the input.
static size_t find_word(void) {
  size_t length = 0;
  while (next + length < end || refill()) {
    if (!is_separator(next[length]))
      length++;
    else if (length == 0)
      next++;
    else
      break;
    bool is_byte_order_mark = length == 3 && next[0] == 0xEF && next[1] == 0xBB && next[2] == 0xBF;
    if (is_byte_order_mark) {
      next += length;
      length = 0;
    }
  }
  return length;
}

static _Noreturn void reject_word(const char *format, size_t length, const char *file,
                                  int32_t line) {
  next[length < LONGEST_SHOWN_WORD ? length : LONGEST_SHOWN_WORD] = 0;
  ppc_fail(format, (intptr_t)next, 0, file, line);
}

// Reads any word: one that is cut by the end of the buffer, is long, has a '+', or is wrong.
NOINLINE static int32_t read_unusual_integer(const char *file, int32_t line) {
  if (next == end && refill())
    return ppc_read_integer(file, line);
  size_t length = find_word();
  if (length == 0)
    ppc_fail(PPC_MESSAGE_NO_INPUT, 0, 0, file, line);
  if (length == CAPACITY) // only its start was read
    reject_word(PPC_MESSAGE_NOT_INTEGER, length, file, line);
  bool is_negative = *next == '-';
  uint32_t magnitude = 0;
  for (size_t i = length > 1 && (is_negative || *next == '+'); i < length; i++) {
    uint32_t digit = next[i] - (uint32_t)'0';
    if (digit > 9)
      reject_word(PPC_MESSAGE_NOT_INTEGER, length, file, line);
    magnitude = magnitude > INT32_MAX / 10 ? UINT32_MAX : magnitude * 10 + digit;
  }
  if (magnitude > (uint32_t)INT32_MAX + is_negative)
    reject_word(PPC_MESSAGE_INPUT_RANGE, length, file, line);
  next += length;
  return (int32_t)(is_negative ? -magnitude : magnitude);
}

int32_t ppc_read_integer(const char *file, int32_t line) {
  unsigned char *at = next;
  unsigned byte;
  do
    byte = *at++;
  while (is_separator(byte));
  uint32_t is_negative = byte == '-';
  unsigned char *first_digit = at - 1 + is_negative;
  uint32_t magnitude = *first_digit - (uint32_t)'0';
  if (magnitude > 9)
    return read_unusual_integer(file, line);
  for (at = first_digit + 1; (byte = *at) >= '0'; at++) {
    if (byte > '9' || magnitude >= INT32_MAX / 10)
      return read_unusual_integer(file, line);
    magnitude = magnitude * 10 + byte - '0';
  }
  if (!is_separator(byte))
    return read_unusual_integer(file, line);
  next = at;
  return (int32_t)((magnitude ^ -is_negative) + is_negative);
}
