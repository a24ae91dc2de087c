// The program's input and output.
#include "irgen/tools/machine/state.h"

enum { BLOCK_SIZE = 4096 };

void console_reset(Machine *machine) {
  GBytes *input = machine->order.input;
  g_string_truncate(machine->input, 0);
  if (input && g_bytes_get_size(input))
    g_string_append_len(machine->input, g_bytes_get_data(input, NULL),
                        (gssize)g_bytes_get_size(input));
  machine->consumed = machine->written_size = 0;
  machine->writes_error = false;
}

int console_peek(Machine *machine) {
  const PpcConsole *console = machine->order.console;
  GString *input = machine->input;
  if (machine->consumed == input->len && console) {
    g_string_set_size(input, BLOCK_SIZE);
    g_string_truncate(input, console->read(console->context, input->str, BLOCK_SIZE));
    machine->consumed = 0;
  }
  return machine->consumed < input->len ? (uint8_t)input->str[machine->consumed] : -1;
}

int console_take(Machine *machine) {
  int byte = console_peek(machine);
  machine->consumed += byte >= 0;
  written_numbers_precede_input(machine->outcome.numbers);
  return byte;
}

void console_take_line(Machine *machine, size_t most, GString *line) {
  for (int byte = 0; most > 0 && byte != '\n' && (byte = console_take(machine)) >= 0; most--)
    g_string_append_c(line, (char)byte);
}

static bool is_separator(int byte) {
  return byte > 0 && byte <= ' ';
}

void console_take_word(Machine *machine, GString *word) {
  while (word->len == 0 && console_peek(machine) >= 0) {
    while (is_separator(console_peek(machine)))
      console_take(machine);
    while (console_peek(machine) >= 0 && !is_separator(console_peek(machine)) &&
           word->len < BLOCK_SIZE)
      g_string_append_c(word, (char)console_take(machine));
    if (g_str_has_prefix(word->str, "\uFEFF"))
      g_string_erase(word, 0, sizeof "\uFEFF" - 1);
  }
}

void console_write(Machine *machine, const char *bytes, size_t count, bool is_error) {
  const PpcConsole *console = machine->order.console;
  is_error |= machine->writes_error;
  if (machine_has_ended(machine))
    return;
  machine->written_size += count;
  if (machine->written_size > machine->order.most_output) {
    machine->order.most_output = SIZE_MAX; // the fault itself may be written
    report_fault(machine, "writes far too much");
  } else if (console) {
    (is_error ? console->report : console->write)(console->context, bytes, count);
  } else {
    g_string_append_len(is_error ? machine->outcome.error : machine->outcome.output, bytes,
                        (gssize)count);
  }
}

void console_note_number(Machine *machine, size_t distance) {
  if (!machine->order.console && !machine->writes_error && !machine_has_ended(machine))
    g_array_append_val(machine->outcome.numbers,
                       ((WrittenNumber){machine->outcome.output->len + distance, false}));
}

void console_write_number(Machine *machine, int64_t number) {
  char digits[sizeof "-9223372036854775808"];
  console_note_number(machine, 0);
  console_write(machine, digits,
                (size_t)g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, number), false);
}

// As from a terminal, one read gives one line at most.
int64_t console_read_to(Machine *machine, int64_t descriptor, uint64_t buffer, uint64_t size) {
  if (descriptor != 0)
    return -1;
  g_autoptr(GString) line = g_string_new("");
  console_take_line(machine, size, line);
  memory_write(machine, buffer, line->str, line->len);
  return (int64_t)line->len;
}

int64_t console_write_from(Machine *machine, int64_t descriptor, uint64_t buffer, uint64_t size) {
  if (descriptor < 0 || descriptor > 2)
    return -1;
  const uint8_t *bytes = size ? memory_access(machine, buffer, size, false) : NULL;
  if (bytes)
    console_write(machine, (const char *)bytes, size, descriptor == 2);
  return (int64_t)size;
}
