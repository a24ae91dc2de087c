// Input, output, arrays and errors for a recorded program. On x86 they are the host's own
// runtime's, so an error does not return.
#include "irgen/tools/machine/recorder.h"

#include "runtime/messages.h"

enum { MOST_NOTED_WRITES = 4096 };

const char *const SERVICES[] = {"ppc_alloc",
                                "ppc_write_integer",
                                "ppc_writeln_integer",
                                "ppc_write_char",
                                "ppc_write_text",
                                "ppc_read_integer",
                                "ppc_read_char",
                                "ppc_set_collecting",
                                "ppc_fail_index",
                                "ppc_fail_division",
                                "ppc_has_avx2",
                                "ppc_exit",
                                "memset",
                                "memcpy",
                                "memmove",
                                NULL};

size_t services_read(void *context, char *bytes, size_t capacity) {
  Recorder *recorder = context;
  size_t count = MIN(capacity, g_bytes_get_size(recorder->input) - recorder->consumed);
  if (count)
    memcpy(bytes, (const char *)g_bytes_get_data(recorder->input, NULL) + recorder->consumed,
           count);
  recorder->consumed += count;
  return count;
}

// At the first instruction of the function that is called.
int64_t services_argument(const Recorder *recorder, int index) {
  const Convention *convention = recorder->target->convention;
  const Emulator *emulator = &recorder->emulator;
  if (convention->argument_registers[0])
    return wrap32(emulator_get(emulator, convention->argument_registers[index]));
  return emulator_read(
      emulator,
      (uint64_t)emulator_get(emulator, convention->stack_pointer) + 4 * ((uint64_t)index + 1), 4);
}

// The caller frees the result. With a length of -1, the text ends at its zero.
static GString *text_at(const Recorder *recorder, int64_t address, int64_t length) {
  GString *text = g_string_new("");
  for (int64_t i = 0; length < 0 || i < length; i++) {
    char byte = (char)emulator_read(&recorder->emulator, (uint64_t)(address + i), 1);
    if (length < 0 && !byte)
      break;
    g_string_append_c(text, byte);
  }
  return text;
}

static void put(const Recorder *recorder, uint64_t address, int64_t value, int size) {
  recorder->emulator.mem_write(recorder->emulator.engine, address, &value, (size_t)size);
}

static int64_t allocate(Recorder *recorder, int32_t length, PpcElement element, int32_t line) {
  int size = element == PPC_ARRAYS ? recorder->emulator.word : element == PPC_INTEGERS ? 4 : 1;
  uint64_t array = recorder->heap_top + 16, end = array + (uint64_t)length * (uint64_t)size;
  if (length < 0 || end > HEAP_END)
    ppc_fail(length < 0 ? PPC_MESSAGE_NEGATIVE_LENGTH : PPC_MESSAGE_MEMORY, length, 0,
             recorder->compilation->input.source->name, line);
  put(recorder, array - 4, length, 4);
  for (uint64_t at = array; element == PPC_ARRAYS && at < end; at += (uint64_t)size)
    put(recorder, at, (int64_t)recorder->nil, size);
  recorder->heap_top = (end + 15) / 16 * 16;
  return (int64_t)array;
}

static void copy(Recorder *recorder, bool fills, const int64_t *arguments) {
  size_t size = MIN((uint32_t)arguments[2], HEAP_END - DATA_START);
  g_autofree uint8_t *bytes = memset(g_malloc(size + 1), (int)arguments[1], size);
  if (!fills)
    recorder->emulator.mem_read(recorder->emulator.engine, (uint64_t)arguments[1], bytes, size);
  recorder->emulator.mem_write(recorder->emulator.engine, (uint64_t)arguments[0], bytes, size);
  for (size_t i = 0; i < MIN(size, MOST_NOTED_WRITES); i++)
    g_array_append_val(recorder->moment.writes,
                       ((RecordedWrite){(uint64_t)arguments[0] + i, bytes[i], 1}));
}

static void write_value(const Recorder *recorder, const char *name, const int64_t *arguments) {
  GString *output = recorder->moment.output;
  if (g_str_has_suffix(name, "_integer")) {
    g_string_append_printf(output, g_str_has_prefix(name, "ppc_writeln") ? "%d\n" : "%d",
                           (int)arguments[0]);
  } else if (g_str_has_suffix(name, "_char")) {
    g_string_append_c(output, (char)arguments[0]);
  } else {
    g_autoptr(GString) text = text_at(recorder, arguments[0], MAX(arguments[1], 0));
    g_string_append_len(output, text->str, (gssize)text->len);
  }
}

// The emulator has no AVX2, so ppc_has_avx2 gives 0 like the rest that do nothing.
void services_serve(Recorder *recorder, const char *name) {
  const char *file = recorder->compilation->input.source->name;
  int64_t arguments[4], result = 0;
  for (int i = 0; i < 4; i++)
    arguments[i] = services_argument(recorder, i);
  PpcHeader header = {
      .length = (int32_t)emulator_read(&recorder->emulator, (uint64_t)arguments[0] - 4, 4)};
  if (g_str_has_prefix(name, "ppc_write"))
    write_value(recorder, name, arguments);
  else if (g_str_has_prefix(name, "ppc_read"))
    result = g_str_has_suffix(name, "_char") ? ppc_read_char()
                                             : ppc_read_integer(file, (int32_t)arguments[1]);
  else if (g_str_has_prefix(name, "mem"))
    copy(recorder, strcmp(name, "memset") == 0, arguments);
  else if (strcmp(name, "ppc_alloc") == 0)
    result =
        allocate(recorder, (int32_t)arguments[0], (PpcElement)arguments[1], (int32_t)arguments[3]);
  else if (strcmp(name, "ppc_fail_index") == 0)
    ppc_fail_index((uint64_t)arguments[0] == recorder->nil ? PPC_NIL : &header + 1,
                   (int32_t)arguments[1], file, (int32_t)arguments[3]);
  else if (strcmp(name, "ppc_fail_division") == 0)
    ppc_fail_division((int32_t)arguments[0], file, (int32_t)arguments[2]);
  recorder->has_stopped |= strcmp(name, "ppc_exit") == 0;
  emulator_set(&recorder->emulator, recorder->target->convention->result_registers[UPP_ADDRESS],
               g_str_has_prefix(name, "mem") ? arguments[0] : result);
}

// A simulator has one console, where an error starts with the file's name or with the prefix.
static void take_error(const Recorder *recorder) {
  GString *output = recorder->moment.output;
  const char *end = output->str + output->len, *start = end;
  for (const char *at = output->str;
       (at = memmem(at, (size_t)(end - at), PPC_ERROR_PREFIX, strlen(PPC_ERROR_PREFIX))); at++)
    start = at;
  const char *name = recorder->compilation->input.source->name,
             *place = start - MIN(start - output->str, 2);
  while (place > output->str && g_ascii_isdigit(place[-1]))
    place--;
  if ((size_t)(place - output->str) > strlen(name) &&
      strncmp(place - 1 - strlen(name), name, strlen(name)) == 0)
    start = place - 1 - strlen(name);
  g_string_append(recorder->moment.error, start);
  g_string_truncate(output, (gsize)(start - output->str));
}

void services_system_call(Recorder *recorder) {
  const Emulator *emulator = &recorder->emulator;
  int64_t service = emulator_get(emulator, "$v0"), first = services_argument(recorder, 0);
  int64_t buffer = services_argument(recorder, 1), size = services_argument(recorder, 2);
  char bytes[256];
  if (service == 1 || service == 11) {
    write_value(recorder, service == 1 ? "ppc_write_integer" : "ppc_write_char",
                (int64_t[]){first, 0});
  } else if (service == 4 || service == 15) {
    g_autoptr(GString) text =
        service == 4 ? text_at(recorder, first, -1) : text_at(recorder, buffer, size);
    g_string_append_len(recorder->moment.output, text->str, (gssize)text->len);
  } else if (service == 9) {
    emulator_set(emulator, "$v0", (int64_t)recorder->heap_top);
    recorder->heap_top += (uint64_t)(first + 3) / 4 * 4;
  } else if (service == 14) {
    size_t count = services_read(recorder, bytes, MIN((size_t)size, sizeof bytes));
    emulator->mem_write(emulator->engine, (uint64_t)buffer, bytes, count);
    emulator_set(emulator, "$v0", (int64_t)count);
  } else {
    if (service == 17)
      take_error(recorder);
    recorder->has_stopped = true;
    emulator->emu_stop(emulator->engine);
  }
}
