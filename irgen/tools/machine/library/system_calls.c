// The system calls of the simulators, as MARS's help numbers them, and those of Linux.
#include "irgen/tools/machine/state.h"

#include "irgen/target/mips/registers.h"
#include "runtime/messages.h"

#include <inttypes.h>

enum {
  PRINT_INT = 1,
  PRINT_STRING = 4,
  READ_INT = 5,
  READ_STRING = 8,
  SBRK = 9,
  EXIT = 10,
  PRINT_CHAR = 11,
  READ_CHAR = 12,
  OPEN = 13,
  READ = 14,
  WRITE = 15,
  CLOSE = 16,
  EXIT_WITH_STATUS = 17,
  TIME = 30,
  SLEEP = 32,
  PRINT_HEX = 34,
  PRINT_BINARY = 35,
  PRINT_UNSIGNED = 36,
  SET_SEED = 40,
  RANDOM_INT = 41,
  RANDOM_BELOW = 42,
};

static int64_t use(Machine *machine, int reg) {
  values_use(machine, REGISTER_BIT(reg));
  return machine_register(machine, reg);
}

static uint32_t argument(Machine *machine, int index) {
  return (uint32_t)use(machine, MIPS_A0 + index);
}

// The simulators read a whole line. Several integers on one line are taken in turn here.
static void read_integer(Machine *machine) {
  g_autoptr(GString) word = g_string_new("");
  console_take_word(machine, word);
  while (console_peek(machine) > 0 && strchr(" \t\r", console_peek(machine)))
    console_take(machine);
  if (console_peek(machine) == '\n')
    console_take(machine);
  gint64 value;
  if (word->len == 0)
    report_fault(machine, "reads an integer, but the input has ended");
  else if (!g_ascii_string_to_signed(word->str, 10, INT32_MIN, INT32_MAX, &value, NULL))
    report_fault(machine, "reads an integer, but the input has '%.40s'", word->str);
  else
    machine_give(machine, MIPS_V0, value);
}

// As in MARS, what does not fit of the line is dropped.
static void read_string(Machine *machine) {
  uint32_t buffer = argument(machine, 0);
  int32_t size = (int32_t)argument(machine, 1);
  g_autoptr(GString) line = g_string_new("");
  console_take_line(machine, SIZE_MAX, line);
  g_string_replace(line, "\r\n", "\n", 1);
  if (size > 0)
    memory_write(machine, buffer, g_string_truncate(line, MIN(line->len, (gsize)size - 1))->str,
                 MIN(line->len + 1, (gsize)size));
}

static void grow_heap(Machine *machine) {
  int32_t size = (int32_t)argument(machine, 0);
  uint64_t start = size < 0 ? 0 : memory_allocate(machine, (uint64_t)size, 4);
  if (start)
    machine_give(machine, MIPS_V0, (int64_t)start);
  else
    report_fault(machine, "asks for %d bytes, which the heap cannot give", size);
}

static void print_in_base(Machine *machine, int64_t service) {
  uint32_t value = argument(machine, 0);
  g_autoptr(GString) text = g_string_new("");
  if (service == PRINT_HEX)
    g_string_printf(text, "0x%08" PRIx32, value);
  for (int bit = 31; service == PRINT_BINARY && bit >= 0; bit--)
    g_string_append_c(text, value >> bit & 1 ? '1' : '0');
  console_write(machine, text->str, text->len, false);
}

// Chance and time are the same in every run.
static bool serve_as_mars(Machine *machine, int64_t service) {
  if (service == PRINT_HEX || service == PRINT_BINARY) {
    print_in_base(machine, service);
  } else if (service == PRINT_UNSIGNED) {
    console_write_number(machine, argument(machine, 0));
  } else if (service == TIME) {
    machine_give(machine, MIPS_A0, machine->outcome.steps / 1000);
    machine_give(machine, MIPS_A0 + 1, 0);
  } else if (service == SET_SEED) {
    g_rand_set_seed(machine->random, argument(machine, 1));
  } else if (service == RANDOM_INT) {
    machine_give(machine, MIPS_A0, g_rand_int(machine->random));
  } else if (service == RANDOM_BELOW) {
    int32_t bound = (int32_t)argument(machine, 1);
    machine_give(machine, MIPS_A0, g_rand_int_range(machine->random, 0, MAX(bound, 1)));
  } else {
    return service == SLEEP || service == CLOSE;
  }
  return true;
}

static void refuse(Machine *machine, int64_t service) {
  bool is_float = service == 2 || service == 3 || service == 6 || service == 7 || service == 43 ||
                  service == 44;
  if (is_float || service == OPEN || (service >= 50 && service <= 59) || service == 31 ||
      service == 33)
    report_fault(machine, "asks for system call %" PRId64 ", but ppc's machine has no %s", service,
                 is_float          ? "floating point"
                 : service == OPEN ? "files"
                                   : "dialogs or sound");
  else
    report_fault(machine,
                 "asks for system call %" PRId64 ", which does not exist; the call's "
                 "number goes in $v0",
                 service);
}

void system_call_simulator(Machine *machine) {
  int64_t service = use(machine, MIPS_V0);
  if (service == PRINT_INT) {
    console_write_number(machine, (int32_t)argument(machine, 0));
  } else if (service == PRINT_STRING) {
    const char *text = memory_string(machine, argument(machine, 0));
    console_write(machine, text, strlen(text), false);
  } else if (service == PRINT_CHAR) {
    console_write(machine, &(char){(char)argument(machine, 0)}, 1, false);
  } else if (service == READ_INT || service == READ_STRING || service == SBRK) {
    (service == READ_INT ? read_integer : service == SBRK ? grow_heap : read_string)(machine);
  } else if (service == READ_CHAR) {
    machine_give(machine, MIPS_V0, console_take(machine));
  } else if (service == READ || service == WRITE) {
    int32_t descriptor = (int32_t)argument(machine, 0);
    uint32_t size = argument(machine, 2), buffer = size ? argument(machine, 1) : 0;
    machine_give(machine, MIPS_V0,
                 (service == READ ? console_read_to : console_write_from)(machine, descriptor,
                                                                          buffer, size));
  } else if (service == EXIT || service == EXIT_WITH_STATUS) {
    machine_end(machine, machine->writes_error ? RUN_FAILED : RUN_ENDED,
                service == EXIT ? 0 : (uint8_t)machine_register(machine, MIPS_A0));
  } else if (!serve_as_mars(machine, service)) {
    refuse(machine, service);
  }
}

// `int $0x80` has the numbers and the registers of 32-bit Linux, even in 64-bit code.
void system_call_linux(Machine *machine, bool has_32_bits) {
  static const struct {
    int read, write, exit, exit_group;
    const char *arguments[3];
  } ABIS[] = {{0, 1, 60, 231, {"di", "si", "dx"}}, {3, 4, 1, 252, {"bx", "cx", "dx"}}};
  enum { BAD_DESCRIPTOR = -9 };
  int32_t number = (int32_t)use(machine, machine->cpu->result);
  bool is_read = number == ABIS[has_32_bits].read;
  bool moves_bytes = is_read || number == ABIS[has_32_bits].write;
  uint64_t values[3];
  for (int i = 0; i < 3; i++) {
    char name[sizeof "rax"];
    g_snprintf(name, sizeof name, "%c%s", machine->cpu->word == 4 ? 'e' : 'r',
               ABIS[has_32_bits].arguments[i]);
    int reg = machine_register_named(machine->image->target, name);
    values[i] = (uint64_t)(moves_bytes ? use(machine, reg) : machine_register(machine, reg));
    values[i] = has_32_bits ? (uint32_t)values[i] : values[i];
  }
  if (moves_bytes) {
    int64_t count = (is_read ? console_read_to : console_write_from)(machine, (int32_t)values[0],
                                                                     values[1], values[2]);
    machine_give(machine, machine->cpu->result, count < 0 ? BAD_DESCRIPTOR : count);
  } else if (number == ABIS[has_32_bits].exit || number == ABIS[has_32_bits].exit_group) {
    machine_end(machine, RUN_ENDED, (uint8_t)values[0]);
  } else {
    report_fault(machine,
                 "asks for system call %d; of Linux's, ppc's machine has read (%d), write "
                 "(%d) and exit (%d)",
                 number, ABIS[has_32_bits].read, ABIS[has_32_bits].write, ABIS[has_32_bits].exit);
  }
}
