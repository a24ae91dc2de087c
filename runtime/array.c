// Makes arrays.
#include "runtime/messages.h"
#include "runtime/platform.h"

const PpcHeader ppc_nil_header = {0};

COLD static _Noreturn void fail_length(int32_t length, const char *file, int32_t line) {
  ppc_fail(length < 0 ? PPC_MESSAGE_NEGATIVE_LENGTH : PPC_MESSAGE_MEMORY, length, 0, file, line);
}

void *ppc_alloc(int32_t length, PpcElement element, const char *file, int32_t line) {
  // With 32-bit addresses the size in bytes must not wrap, and no larger array would fit anyway.
  size_t longest =
      sizeof(size_t) > 4 ? PPC_MAX_LENGTH : (size_t)PPC_MAX_LENGTH >> ppc_element_shift(element);
  if ((uint32_t)length > longest)
    fail_length(length, file, line);
  PpcHeader *header = ppc_platform_allocate(ppc_array_size(length, element));
  if (!header)
    fail_length(length, file, line);
  header->element = (uint16_t)element;
  header->length = length;
  void **elements = (void **)(header + 1);
  if (element == PPC_ARRAYS)
    for (int32_t i = 0; i < length; i++)
      elements[i] = PPC_NIL;
  return elements;
}

void ppc_copy_text(void *array, const char *text) {
  for (char *element = array; *text;)
    *element++ = *text++;
}
