// The library's addresses and arguments, and the C functions that students' programs call.
#include "irgen/tools/machine/state.h"

enum { BLOCK_HEADER = 16 };

static GPtrArray *all_functions(void) {
  static GPtrArray *functions;
  if (functions)
    return functions;
  functions = g_ptr_array_new();
  for (int list = 0; list < 2; list++)
    for (const Function *each = list ? RUNTIME_FUNCTIONS : C_FUNCTIONS; each->name; each++)
      g_ptr_array_add(functions, (void *)each);
  return functions;
}

const char *const *library_names(void) {
  static const char **names;
  if (!names)
    names = g_new0(const char *, all_functions()->len + 1);
  for (guint i = 0; i < all_functions()->len; i++)
    names[i] = ((const Function *)all_functions()->pdata[i])->name;
  return names;
}

const Function *library_function_at(uint64_t address) {
  uint64_t index = (address - LIBRARY_START) / LIBRARY_ENTRY_SIZE;
  return address % LIBRARY_ENTRY_SIZE == 0 && index < all_functions()->len
             ? all_functions()->pdata[index]
             : NULL;
}

uint64_t library_address_of(const char *name) {
  for (uint64_t at = LIBRARY_START; library_function_at(at); at += LIBRARY_ENTRY_SIZE)
    if (g_str_equal(library_function_at(at)->name, name))
      return at;
  return 0;
}

const Function *library_function_named(const char *name) {
  return library_function_at(library_address_of(name));
}

// Returns its register, or else NO_REGISTER and its address.
static int place_of_argument(const Machine *machine, int index, uint64_t *address) {
  const Convention *convention = machine->image->target->convention;
  int count = (int)g_strv_length((char **)convention->argument_registers);
  if (index < count)
    return machine_register_named(machine->image->target, convention->argument_registers[index]);
  int word = machine->cpu->word, pushed = machine->cpu->link < 0 ? word : 0;
  *address = machine_stack_pointer(machine) +
             (uint64_t)(pushed + convention->first_stack_argument + (index - count) * word);
  return NO_REGISTER;
}

int64_t machine_argument(const Machine *machine, int index) {
  uint64_t address = 0;
  int reg = place_of_argument(machine, index, &address);
  return reg < 0 ? machine_read(machine, address, machine->cpu->word)
                 : machine_register(machine, reg);
}

uint64_t take_address(Machine *machine) {
  uint64_t address = 0;
  int reg = place_of_argument(machine, machine->next_argument, &address);
  if (reg < 0)
    values_use_memory(machine, address);
  else
    values_use(machine, REGISTER_BIT(reg));
  int64_t value = machine_argument(machine, machine->next_argument++);
  return machine->cpu->word == 4 ? (uint32_t)value : (uint64_t)value;
}

int32_t take_integer(Machine *machine) {
  return wrap32((int64_t)take_address(machine));
}

const char *take_string(Machine *machine) {
  return memory_string(machine, take_address(machine));
}

// Returns whether it is standard error.
static bool take_stream(Machine *machine) {
  return take_address(machine) == library_address_of("stderr");
}

static int64_t print_to(Machine *machine, bool is_error) {
  g_autoptr(GString) text = g_string_new("");
  format_print(machine, !is_error, text);
  console_write(machine, text->str, text->len, is_error);
  return (int64_t)text->len;
}

static int64_t c_printf(Machine *machine) {
  return print_to(machine, false);
}

static int64_t c_fprintf(Machine *machine) {
  return print_to(machine, take_stream(machine));
}

static int64_t c_printf_checked(Machine *machine) {
  take_integer(machine);
  return c_printf(machine);
}

static int64_t print_within(Machine *machine, uint64_t buffer, uint64_t size) {
  g_autoptr(GString) text = g_string_new("");
  format_print(machine, false, text);
  int64_t length = (int64_t)text->len;
  if (size)
    memory_write(machine, buffer, g_string_truncate(text, MIN(text->len, size - 1))->str,
                 MIN(text->len + 1, size));
  return length;
}

static int64_t c_sprintf(Machine *machine) {
  return print_within(machine, take_address(machine), UINT64_MAX);
}

static int64_t c_snprintf(Machine *machine) {
  uint64_t buffer = take_address(machine);
  return print_within(machine, buffer, take_address(machine));
}

static int64_t c_puts(Machine *machine) {
  const char *text = take_string(machine);
  console_write(machine, text, strlen(text), false);
  console_write(machine, "\n", 1, false);
  return (int64_t)strlen(text) + 1;
}

static int64_t c_fputs(Machine *machine) {
  const char *text = take_string(machine);
  console_write(machine, text, strlen(text), take_stream(machine));
  return 1;
}

static int64_t c_putchar(Machine *machine) {
  char byte = (char)take_integer(machine);
  console_write(machine, &byte, 1, false);
  return (uint8_t)byte;
}

static int64_t c_fputc(Machine *machine) {
  char byte = (char)take_integer(machine);
  console_write(machine, &byte, 1, take_stream(machine));
  return (uint8_t)byte;
}

static int64_t c_fwrite(Machine *machine) {
  uint64_t buffer = take_address(machine), size = take_address(machine),
           count = take_address(machine);
  console_write_from(machine, take_stream(machine) ? 2 : 1, buffer, size * count);
  return (int64_t)count;
}

static int64_t c_write(Machine *machine) {
  int32_t descriptor = take_integer(machine);
  uint64_t buffer = take_address(machine);
  return console_write_from(machine, descriptor, buffer, take_address(machine));
}

static int64_t c_read(Machine *machine) {
  int32_t descriptor = take_integer(machine);
  uint64_t buffer = take_address(machine);
  return console_read_to(machine, descriptor, buffer, take_address(machine));
}

static int64_t c_scanf(Machine *machine) {
  return format_scan(machine, NULL);
}

static int64_t c_sscanf(Machine *machine) {
  return format_scan(machine, take_string(machine));
}

static int64_t c_getchar(Machine *machine) {
  return console_take(machine);
}

static int64_t c_fgets(Machine *machine) {
  uint64_t buffer = take_address(machine);
  int32_t size = take_integer(machine);
  g_autoptr(GString) line = g_string_new("");
  console_take_line(machine, (size_t)MAX(size, 1) - 1, line);
  memory_write(machine, buffer, line->str, line->len ? line->len + 1 : 0);
  return line->len ? (int64_t)buffer : 0;
}

static int64_t c_atoi(Machine *machine) {
  return g_ascii_strtoll(take_string(machine), NULL, 10);
}

static int64_t c_strtol(Machine *machine) {
  uint64_t start = take_address(machine), end_place = take_address(machine);
  int32_t base = take_integer(machine);
  char *text = (char *)memory_string(machine, start), *end = text;
  int64_t value =
      base >= 0 && base != 1 && base <= 36 ? g_ascii_strtoll(text, &end, (guint)base) : 0;
  start += (uint64_t)(end - text);
  memory_write(machine, end_place, &start, end_place ? (uint64_t)machine->cpu->word : 0);
  return value;
}

static int64_t c_abs(Machine *machine) {
  int64_t value = take_integer(machine);
  return ABS(value);
}

static int64_t c_toupper(Machine *machine) {
  int32_t code = take_integer(machine);
  return code >= 'a' && code <= 'z' ? g_ascii_toupper((char)code) : code;
}

static int64_t c_tolower(Machine *machine) {
  int32_t code = take_integer(machine);
  return code >= 'A' && code <= 'Z' ? g_ascii_tolower((char)code) : code;
}

static int64_t c_rand(Machine *machine) {
  return g_rand_int(machine->random) & INT32_MAX;
}

// Nothing is ever freed, so new memory holds zeros. A block's size stands before it.
static int64_t allocate(Machine *machine, uint64_t size) {
  uint64_t block =
      size < UINT32_MAX ? memory_allocate(machine, size + BLOCK_HEADER, BLOCK_HEADER) : 0;
  memory_write(machine, block, &size, block ? sizeof size : 0);
  return block ? (int64_t)block + BLOCK_HEADER : 0;
}

static int64_t c_malloc(Machine *machine) {
  return allocate(machine, take_address(machine));
}

static int64_t c_calloc(Machine *machine) {
  uint64_t count = take_address(machine), size;
  return g_uint64_checked_mul(&size, count, take_address(machine)) ? allocate(machine, size) : 0;
}

static void copy(Machine *machine, uint64_t to, uint64_t from, uint64_t size) {
  const uint8_t *bytes = size ? memory_access(machine, from, size, false) : NULL;
  memory_write(machine, to, bytes, bytes ? size : 0);
}

static int64_t c_realloc(Machine *machine) {
  uint64_t old = take_address(machine), size = take_address(machine);
  int64_t block = allocate(machine, size);
  if (old && block)
    copy(machine, (uint64_t)block, old,
         MIN(size, (uint64_t)machine_read(machine, old - BLOCK_HEADER, 8)));
  return block;
}

static int64_t c_memmove(Machine *machine) {
  uint64_t to = take_address(machine), from = take_address(machine);
  copy(machine, to, from, take_address(machine));
  return (int64_t)to;
}

static int64_t c_memset(Machine *machine) {
  uint64_t to = take_address(machine);
  int32_t byte = take_integer(machine);
  uint64_t size = take_address(machine);
  uint8_t *bytes = size ? memory_access(machine, to, size, true) : NULL;
  if (bytes)
    memory_write(machine, to, memset(bytes, byte, size), size);
  return (int64_t)to;
}

static int64_t c_strlen(Machine *machine) {
  return (int64_t)strlen(take_string(machine));
}

static int64_t c_strcmp(Machine *machine) {
  const char *left = take_string(machine);
  int order = strcmp(left, take_string(machine));
  return (order > 0) - (order < 0);
}

static int64_t c_strcpy(Machine *machine) {
  uint64_t to = take_address(machine);
  const char *text = take_string(machine);
  memory_write(machine, to, text, strlen(text) + 1);
  return (int64_t)to;
}

static int64_t c_strcat(Machine *machine) {
  uint64_t to = take_address(machine);
  const char *text = take_string(machine);
  memory_write(machine, to + strlen(memory_string(machine, to)), text, strlen(text) + 1);
  return (int64_t)to;
}

// No status is judged, so one that was never set draws no warning.
static int64_t c_exit(Machine *machine) {
  machine_end(machine, RUN_ENDED, (uint8_t)machine_argument(machine, 0));
  return 0;
}

static int64_t c_abort(Machine *machine) {
  report_fault(machine, "stops the program");
  return 0;
}

// The simulators ignore what `main` returns, and ppc's main block returns nothing.
static int64_t end_program(Machine *machine) {
  bool has_status =
      machine->cpu != &CPU_MIPS && g_strcmp0(machine_call_at(machine, 0)->name, "main") == 0;
  machine_end(machine, RUN_ENDED,
              has_status ? (uint8_t)machine_register(machine, machine->cpu->result) : 0);
  return 0;
}

int64_t do_nothing(Machine *machine) {
  (void)machine;
  return 0;
}

const Function C_FUNCTIONS[] = {{LIBRARY_EXIT, end_program},
                                {"printf", c_printf},
                                {"fprintf", c_fprintf},
                                {"__printf_chk", c_printf_checked},
                                {"sprintf", c_sprintf},
                                {"snprintf", c_snprintf},
                                {"puts", c_puts},
                                {"fputs", c_fputs},
                                {"putchar", c_putchar},
                                {"putc", c_fputc},
                                {"fputc", c_fputc},
                                {"fwrite", c_fwrite},
                                {"fflush", do_nothing},
                                {"write", c_write},
                                {"read", c_read},
                                {"scanf", c_scanf},
                                {"__isoc99_scanf", c_scanf},
                                {"__isoc23_scanf", c_scanf},
                                {"sscanf", c_sscanf},
                                {"__isoc99_sscanf", c_sscanf},
                                {"__isoc23_sscanf", c_sscanf},
                                {"getchar", c_getchar},
                                {"getc", c_getchar},
                                {"fgetc", c_getchar},
                                {"fgets", c_fgets},
                                {"atoi", c_atoi},
                                {"atol", c_atoi},
                                {"strtol", c_strtol},
                                {"abs", c_abs},
                                {"toupper", c_toupper},
                                {"tolower", c_tolower},
                                {"rand", c_rand},
                                {"srand", do_nothing},
                                {"time", do_nothing},
                                {"malloc", c_malloc},
                                {"calloc", c_calloc},
                                {"realloc", c_realloc},
                                {"free", do_nothing},
                                {"memcpy", c_memmove},
                                {"memmove", c_memmove},
                                {"memset", c_memset},
                                {"strlen", c_strlen},
                                {"strcmp", c_strcmp},
                                {"strcpy", c_strcpy},
                                {"strcat", c_strcat},
                                {"exit", c_exit},
                                {"_exit", c_exit},
                                {"abort", c_abort},
                                {"__stack_chk_fail", c_abort},
                                {"__stack_chk_fail_local", c_abort},
                                {"stdin", NULL},
                                {"stdout", NULL},
                                {"stderr", NULL},
                                {0}};

void library_place(Machine *machine, uint32_t instruction) {
  for (uint64_t at = LIBRARY_START; library_function_at(at); at += LIBRARY_ENTRY_SIZE)
    memcpy(machine->library.bytes + (at - LIBRARY_START),
           &(uint32_t){library_function_at(at)->call ? instruction : (uint32_t)at},
           sizeof(uint32_t));
}
