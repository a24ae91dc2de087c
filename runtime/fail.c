// Reports run-time errors. It is small before it is fast: most assembly files carry a copy.
#include "runtime/messages.h"
#include "runtime/platform.h"

void (*ppc_explain)(bool has_place);

__attribute__((weak)) void ppc_find_calls(void) {}

// A line goes out in one piece, so that no other process's output cuts it.
NOINLINE static void put_char(char character) {
  static char line[256];
  static long length;
  line[length++] = character;
  if (character != '\n' && length < (long)sizeof line)
    return;
  for (long sent = 0; sent < length;) {
    long count = ppc_platform_write(STANDARD_ERROR, line + sent, (size_t)(length - sent));
    if (count <= 0 && count != -ERROR_INTERRUPTED)
      break;
    sent += count > 0 ? count : 0;
  }
  length = 0;
}

NOINLINE void ppc_report_text(const char *text) {
  while (*text)
    put_char(*text++);
}

NOINLINE static void put_digits(uint32_t value) {
  if (value >= 10)
    put_digits(value / 10);
  put_char((char)('0' + value % 10));
}

NOINLINE void ppc_report(const char *format, intptr_t first, intptr_t second) {
  for (; *format; format++) {
    if (*format != '%') {
      put_char(*format);
      continue;
    }
    if (*++format == 's') {
      ppc_report_text((const char *)first); // NOLINT(performance-no-int-to-ptr)
    } else {
      if (first < 0)
        put_char('-');
      put_digits(first < 0 ? -(uint32_t)first : (uint32_t)first);
    }
    first = second;
  }
}

COLD _Noreturn void ppc_fail(const char *format, intptr_t first, intptr_t second, const char *file,
                             int32_t line) {
  ppc_flush();
  for (; file && *file && *file != PPC_EXCERPT_MARK; file++)
    put_char(*file);
  if (file)
    ppc_report(":%d: ", line, 0);
  ppc_report_text(PPC_ERROR_PREFIX);
  ppc_report(format, first, second);
  put_char('\n');
  if (file && *file)
    ppc_report_text(file + 1);
  ppc_find_calls();
  if (ppc_explain)
    ppc_explain(file);
  ppc_platform_alert_debugger();
  ppc_platform_exit(PPC_ERROR_STATUS);
}

COLD _Noreturn void ppc_fail_index(const void *array, int32_t index, const char *file,
                                   int32_t line) {
  ppc_fail(array == PPC_NIL ? PPC_MESSAGE_NIL : PPC_MESSAGE_INDEX, index, ppc_length(array), file,
           line);
}

COLD _Noreturn void ppc_fail_division(int32_t dividend, const char *file, int32_t line) {
  ppc_fail(PPC_MESSAGE_DIVISION, dividend, 0, file, line);
}

COLD _Noreturn void ppc_fail_stack(void) {
  ppc_find_calls();
  ppc_fail(ppc_explain ? PPC_MESSAGE_STACK : PPC_MESSAGE_STACK "\n" PPC_MESSAGE_STACK_ADVICE, 0, 0,
           NULL, 0);
}
