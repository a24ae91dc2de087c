// The runtime of ppc's code for x86 and Arm. Its real one needs more of Linux than the machine has.
// On MIPS the real one runs.
#include "irgen/tools/machine/state.h"

#include "runtime/messages.h"

enum { ARRAY_ALIGNMENT = 16, LONGEST_SHOWN_WORD = 40 };

static uint64_t nil_of(const Machine *machine) {
  for (guint i = 0; i < machine->image->units->len; i++) {
    const Label *own =
        image_own_label(machine->image, machine->image->units->pdata[i], "ppc_nil_header");
    if (own)
      return own->address + sizeof(PpcHeader);
  }
  return library_address_of("ppc_nil_header") + sizeof(PpcHeader);
}

static uint64_t new_array(Machine *machine, int32_t length, int32_t element) {
  uint64_t size = element == PPC_ARRAYS     ? (uint64_t)machine->cpu->word
                  : element == PPC_INTEGERS ? 4
                                            : 1;
  uint64_t block =
      length < 0
          ? 0
          : memory_allocate(machine,
                            ARRAY_ALIGNMENT + (uint64_t)length * size + (element == PPC_BYTES),
                            ARRAY_ALIGNMENT);
  if (!block)
    return 0;
  uint64_t array = block + ARRAY_ALIGNMENT, nil = nil_of(machine);
  memory_write(machine, array - sizeof length, &length, sizeof length);
  for (int32_t i = 0; element == PPC_ARRAYS && i < length; i++)
    memory_write(machine, array + (uint64_t)i * size, &nil, size);
  return array;
}

static int64_t allocate(Machine *machine) {
  int32_t length = take_integer(machine);
  uint64_t array = new_array(machine, length, take_integer(machine));
  const char *file = array ? NULL : take_string(machine);
  if (!array)
    report_runtime_error(machine, file, take_integer(machine),
                         length < 0 ? PPC_MESSAGE_NEGATIVE_LENGTH : PPC_MESSAGE_MEMORY, length);
  return (int64_t)array;
}

static int64_t allocate_for_c(Machine *machine) {
  int32_t length = take_integer(machine);
  return (int64_t)new_array(machine, length, take_integer(machine));
}

static int64_t copy_text(Machine *machine) {
  uint64_t array = take_address(machine);
  const char *text = take_string(machine);
  memory_write(machine, array, text, strlen(text));
  return 0;
}

static int64_t write_integer(Machine *machine) {
  console_write_number(machine, take_integer(machine));
  return 0;
}

static int64_t write_line(Machine *machine) {
  write_integer(machine);
  console_write(machine, "\n", 1, false);
  return 0;
}

static int64_t write_char(Machine *machine) {
  console_write(machine, &(char){(char)take_integer(machine)}, 1, false);
  return 0;
}

static int64_t write_text(Machine *machine) {
  uint64_t text = take_address(machine);
  return console_write_from(machine, 1, text, (uint32_t)take_integer(machine));
}

static int64_t read_integer(Machine *machine) {
  g_autoptr(GString) word = g_string_new("");
  g_autoptr(GError) error = NULL;
  gint64 value = 0;
  console_take_word(machine, word);
  if (g_ascii_string_to_signed(word->str, 10, INT32_MIN, INT32_MAX, &value, &error))
    return value;
  const char *file = take_string(machine);
  g_string_truncate(word, MIN(word->len, LONGEST_SHOWN_WORD));
  if (word->len == 0)
    report_runtime_error(machine, file, take_integer(machine), PPC_MESSAGE_NO_INPUT);
  else
    report_runtime_error(machine, file, take_integer(machine),
                         error->code == G_NUMBER_PARSER_ERROR_INVALID ? PPC_MESSAGE_NOT_INTEGER
                                                                      : PPC_MESSAGE_INPUT_RANGE,
                         word->str);
  return 0;
}

static int64_t read_char(Machine *machine) {
  return console_take(machine);
}

static int64_t fail_index(Machine *machine) {
  uint64_t array = take_address(machine);
  int32_t index = take_integer(machine);
  const char *file = take_string(machine);
  if (array == nil_of(machine))
    report_runtime_error(machine, file, take_integer(machine), PPC_MESSAGE_NIL, index);
  else
    report_runtime_error(machine, file, take_integer(machine), PPC_MESSAGE_INDEX, index,
                         (int)machine_read(machine, array - 4, 4));
  return 0;
}

static int64_t fail_division(Machine *machine) {
  int32_t dividend = take_integer(machine);
  const char *file = take_string(machine);
  report_runtime_error(machine, file, take_integer(machine), PPC_MESSAGE_DIVISION, dividend);
  return 0;
}

static int64_t accept_array(Machine *machine) {
  uint64_t array = take_address(machine);
  return (int64_t)(array ? array : nil_of(machine));
}

// The machine has no collector, no AVX2 and no buffers, so most of these have nothing to do.
const Function RUNTIME_FUNCTIONS[] = {{"ppc_alloc", allocate},
                                      {"ppc_new_array", allocate_for_c},
                                      {"ppc_copy_text", copy_text},
                                      {"ppc_write_integer", write_integer},
                                      {"ppc_writeln_integer", write_line},
                                      {"ppc_write_char", write_char},
                                      {"ppc_write_text", write_text},
                                      {"ppc_read_integer", read_integer},
                                      {"ppc_read_char", read_char},
                                      {"ppc_fail_index", fail_index},
                                      {"ppc_fail_division", fail_division},
                                      {"ppc_accept", accept_array},
                                      {"ppc_has_avx2", do_nothing},
                                      {"ppc_set_collecting", do_nothing},
                                      {"ppc_enter", do_nothing},
                                      {"ppc_leave", do_nothing},
                                      {"ppc_yield", do_nothing},
                                      {"ppc_flush", do_nothing},
                                      {"ppc_retain", do_nothing},
                                      {"ppc_release", do_nothing},
                                      {"ppc_nil_header", NULL},
                                      {0}};
