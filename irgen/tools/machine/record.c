// Follows the emulator through the listing, and keeps the stack of calls.
#include "irgen/tools/machine/recorder.h"

#include "runtime/interpreter.h"
#include "runtime/messages.h"

enum { LONGEST_RUNTIME_CALL = 50000000 }; // in instructions

int64_t moment_read(const Moment *moment, uint64_t address, int size) {
  return emulator_read(&moment->recorder->emulator, address, size);
}

int moment_row_at(const Moment *moment, uint64_t address) {
  const Place *place = g_hash_table_lookup(moment->recorder->places, GSIZE_TO_POINTER(address));
  return place ? place->row : -1;
}

Settings record_settings(Settings settings) {
  settings.product = PRODUCT_ASSEMBLY;
  settings.debug = IR_DEBUG_VARIABLES;
  settings.cpu = NULL;
  settings.meets_c = settings.keeps_names = true;
  settings.has_runtime = !target_links(settings.target);
  return settings;
}

// A routine that is entered with the return address of the latest call takes that call's place.
static void follow_calls(Recorder *recorder, uint64_t address, const Place *place) {
  const Emulator *emulator = &recorder->emulator;
  const Convention *convention = recorder->target->convention;
  GArray *calls = recorder->moment.calls;
  uint64_t pointer = (uint64_t)emulator_get(emulator, convention->stack_pointer);
  const RecordedCall *latest =
      calls->len ? &g_array_index(calls, RecordedCall, calls->len - 1) : NULL;
  if (latest && address == latest->return_address && pointer >= latest->top) {
    recorder->moment.returned = latest->routine;
    g_array_set_size(calls, calls->len - 1);
  } else if (place->routine) {
    const char *link = convention->return_address_register;
    RecordedCall call = {place->routine, pointer + (link ? 0 : (uint64_t)emulator->word),
                         (uint64_t)(link ? emulator_get(emulator, link)
                                         : emulator_read(emulator, pointer, emulator->word))};
    if (latest && latest->top == call.top && latest->return_address == call.return_address)
      g_array_set_size(calls, calls->len - 1);
    g_array_append_val(calls, call);
    recorder->moment.has_called = true;
  }
}

static void visit_moment(Recorder *recorder, int row) {
  Moment *moment = &recorder->moment;
  if (recorder->new_array.length >= 0 && row >= 0) {
    recorder->new_array.address = (uint64_t)emulator_get(
        &recorder->emulator, recorder->target->convention->result_registers[UPP_ADDRESS]);
    g_array_append_val(moment->arrays, recorder->new_array);
  }
  moment->row = row;
  emulator_get_all(&recorder->emulator, moment->registers);
  recorder->is_cut_short = !recorder->visit(moment, recorder->context);
  recorder->new_array.length = -1;
  recorder->idle_count = 0;
  moment->count++;
  moment->has_called = false;
  moment->returned = NULL;
  g_array_set_size(moment->writes, 0);
}

static void before_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
  (void)size;
  Recorder *recorder = context;
  const Place *place = g_hash_table_lookup(recorder->places, GSIZE_TO_POINTER(address));
  if (!place || recorder->is_cut_short || recorder->has_stopped || recorder->service)
    return;
  recorder->is_in_runtime = place->row < 0;
  if (g_strcmp0(place->symbol, "ppc_alloc") == 0)
    recorder->new_array = (RecordedArray){0, (int32_t)services_argument(recorder, 0),
                                          (PpcElement)services_argument(recorder, 1)};
  if (place->symbol && target_links(recorder->target)) {
    recorder->service = place->symbol;
    recorder->service_address = address;
  }
  if (place->row >= 0) {
    follow_calls(recorder, address, place);
    visit_moment(recorder, place->row);
  }
  recorder->has_stopped = ++recorder->idle_count > LONGEST_RUNTIME_CALL;
  if (recorder->service || recorder->is_cut_short || recorder->has_stopped)
    recorder->emulator.emu_stop(engine);
}

static void on_write(uc_engine *engine, uc_mem_type type, uint64_t address, int size, int64_t value,
                     void *context) {
  (void)engine, (void)type;
  Recorder *recorder = context;
  if (!recorder->is_in_runtime)
    g_array_append_val(recorder->moment.writes, ((RecordedWrite){address, (uint64_t)value, size}));
}

static void on_interrupt(uc_engine *engine, uint32_t number, void *context) {
  enum { MIPS_SYSTEM_CALL = 17 };
  Recorder *recorder = context;
  if (number == MIPS_SYSTEM_CALL && !target_links(recorder->target))
    services_system_call(recorder);
  else
    recorder->emulator.emu_stop(engine);
}

static void add_hook(Recorder *recorder, int kind, void (*callback)(void)) {
  uc_hook hook;
  void *address;
  memcpy((void *)&address, (void *)&callback, sizeof address);
  recorder->emulator.hook_add(recorder->emulator.engine, &hook, kind, address, recorder, 1, 0);
}

// A service's stub starts with one byte that does nothing.
static void run(void *context) {
  Recorder *recorder = context;
  const Emulator *emulator = &recorder->emulator;
  const char *stack_pointer = recorder->target->convention->stack_pointer;
  uint64_t top = target_links(recorder->target)
                     ? STACK_TOP - STACK_TOP % 16 - (uint64_t)emulator->word
                     : STACK_TOP;
  emulator_set(emulator, stack_pointer, (int64_t)top);
  emulator->mem_write(emulator->engine, top, &recorder->exit, (size_t)emulator->word);
  for (uint64_t address = recorder->start; !recorder->has_stopped && !recorder->is_cut_short;
       address = recorder->service_address + 1) {
    recorder->service = NULL;
    emulator->emu_start(emulator->engine, address, 0, 0, 0);
    if (recorder->service)
      services_serve(recorder, recorder->service);
    else if (!recorder->has_stopped && !recorder->is_cut_short)
      ppc_fail(emulator_get(emulator, stack_pointer) <= STACK_START + 4096 ? PPC_MESSAGE_STACK
                                                                           : PPC_MESSAGE_ACCESS,
               0, 0, NULL, 0);
  }
}

static void write_output(void *recorder, const char *bytes, size_t count) {
  g_string_append_len(((Recorder *)recorder)->moment.output, bytes, (gssize)count);
}

static void write_error(void *recorder, const char *bytes, size_t count) {
  g_string_append_len(((Recorder *)recorder)->moment.error, bytes, (gssize)count);
}

static void clear_routine(void *routine) {
  g_array_unref(((RecordedRoutine *)routine)->frame.slots);
}

bool record(const Compilation *compilation, const Listing *listing, GBytes *input,
            MomentVisitor visit, void *context) {
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) routines =
      g_array_sized_new(false, false, sizeof(RecordedRoutine),
                        (guint)compilation->upp->routine_count); // so that they never move
  g_autoptr(GArray) calls = g_array_new(false, false, sizeof(RecordedCall));
  g_autoptr(GArray) writes = g_array_new(false, false, sizeof(RecordedWrite));
  g_autoptr(GArray) globals = g_array_new(false, false, sizeof(RecordedGlobal));
  g_autoptr(GArray) arrays = g_array_new(false, false, sizeof(RecordedArray));
  g_autoptr(GString) output = g_string_new("");
  g_autoptr(GString) error = g_string_new("");
  g_array_set_clear_func(routines, clear_routine);
  Recorder recorder = {compilation,        compilation->settings.target,
                       .places = places,   .routines = routines,
                       .input = input,     .visit = visit,
                       .context = context, .new_array.length = -1};
  bool is_open = emulator_open(&recorder.emulator, recorder.target);
  recorder.moment = (Moment){&recorder,          .names = recorder.emulator.names,
                             .calls = calls,     .writes = writes,
                             .globals = globals, .arrays = arrays,
                             .output = output,   .error = error};
  bool is_loaded = is_open && image_load(&recorder, listing);
  if (is_loaded) {
    add_hook(&recorder, UC_HOOK_CODE, (void (*)(void))before_instruction);
    add_hook(&recorder, UC_HOOK_MEM_WRITE, (void (*)(void))on_write);
    add_hook(&recorder, UC_HOOK_INTR, (void (*)(void))on_interrupt);
    ppc_interpreter_run(&(PpcConsole){services_read, write_output, write_error, &recorder}, run,
                        &recorder);
    if (!recorder.is_cut_short)
      visit_moment(&recorder, -1);
  }
  if (recorder.emulator.engine)
    recorder.emulator.close(recorder.emulator.engine);
  return is_loaded;
}
