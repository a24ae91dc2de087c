// The machine's memory is the host's own, lent to the emulator. Each access is checked here first,
// so that a fault can be explained.
#include "irgen/tools/machine/state.h"

#include "runtime/messages.h"

#include <inttypes.h>

enum { PAGE = 4096, MOST_NOTED_BYTES = 4096 };

static uint64_t round_up(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

static bool open_segment(const Machine *machine, Segment *segment, uint64_t start, uint64_t end,
                         uint32_t permissions) {
  *segment = (Segment){start, end, g_try_malloc0(end - start + 1), end, start};
  return segment->bytes && uc_mem_map_ptr(machine->engine, start, end - start, permissions,
                                          segment->bytes) == UC_ERR_OK;
}

// The emulator may read a little past the last instruction.
bool memory_open(Machine *machine) {
  const Cpu *cpu = machine->cpu;
  const Image *image = machine->image;
  uint32_t code = UC_PROT_READ | UC_PROT_EXEC, data = UC_PROT_READ | UC_PROT_WRITE;
  machine->stack_words = g_try_new0(StackWord, cpu->stack_size / 4);
  if (!machine->stack_words ||
      !open_segment(machine, &machine->library, LIBRARY_START, LIBRARY_START + PAGE, code) ||
      !open_segment(machine, &machine->text, TEXT_START,
                    TEXT_START + round_up(image->text->len, PAGE) + PAGE, code) ||
      !open_segment(machine, &machine->data, DATA_BASE, cpu->data_end, data) ||
      !open_segment(machine, &machine->stack, STACK_END - cpu->stack_size, STACK_END, data))
    return false;
  memcpy(machine->text.bytes, image->text->data, image->text->len);
  machine->data.first_dirty = DATA_BASE;
  machine->data.last_dirty = DATA_BASE + image->data->len;
  return true;
}

void memory_close(Machine *machine) {
  g_free(machine->library.bytes);
  g_free(machine->text.bytes);
  g_free(machine->data.bytes);
  g_free(machine->stack.bytes);
  g_free(machine->stack_words);
}

static void restore(Segment *segment, const GByteArray *contents) {
  if (segment->first_dirty >= segment->last_dirty)
    return;
  uint64_t first = segment->first_dirty - segment->start,
           last = segment->last_dirty - segment->start;
  memset(segment->bytes + first, 0, last - first);
  if (contents && first < contents->len)
    memcpy(segment->bytes + first, contents->data + first, MIN(last, contents->len) - first);
  segment->first_dirty = segment->end;
  segment->last_dirty = segment->start;
}

void memory_reset(Machine *machine) {
  StackWord *first = memory_stack_word(machine, machine->stack.first_dirty);
  if (first)
    memset(first, 0,
           (size_t)(memory_stack_word(machine, STACK_END - 1) + 1 - first) * sizeof *first);
  restore(&machine->stack, NULL);
  restore(&machine->data, machine->image->data);
  machine->heap_top = MAX(HEAP_START, round_up(DATA_BASE + machine->image->data->len, PAGE));
  g_array_set_size(machine->writes, 0);
}

StackWord *memory_stack_word(const Machine *machine, uint64_t address) {
  const Segment *stack = &machine->stack;
  return address >= stack->start && address < stack->end
             ? &machine->stack_words[(address - stack->start) / 4]
             : NULL;
}

static Segment *segment_of(const Machine *machine, uint64_t address, uint64_t size) {
  const Segment *segments[] = {&machine->stack, &machine->data, &machine->text, &machine->library};
  for (size_t i = 0; i < G_N_ELEMENTS(segments); i++)
    if (address >= segments[i]->start && address < segments[i]->end &&
        size <= segments[i]->end - address)
      return (Segment *)segments[i];
  return NULL;
}

// MARS lets a program use all of its data segment, and none of its text. Linux gives a program the
// pages that it has asked for.
static bool is_allowed(const Machine *machine, const Segment *segment, uint64_t address,
                       uint64_t size, bool is_store) {
  if (segment == &machine->text || segment == &machine->library)
    return !is_store && machine->cpu != &CPU_MIPS;
  return segment == &machine->stack || machine->cpu == &CPU_MIPS ||
         (address >= DATA_START && address + size <= round_up(machine->heap_top, PAGE));
}

static void report_full_stack(Machine *machine) {
  int64_t depth = machine_depth(machine) + machine->unwatched_calls;
  const Call *call = machine_innermost(machine);
  if (!call->is_handwritten && (!call->site || call->site->is_generated))
    report_runtime_error(machine, NULL, 0, PPC_MESSAGE_STACK "\n" PPC_MESSAGE_STACK_ADVICE);
  else if (depth > DEEP_RECURSION)
    report_fault(machine, "fills the stack, %" PRId64 " calls deep; its recursion may never stop",
                 depth);
  else
    report_fault(machine, "fills the stack; it takes room there that it does not give back");
}

static void report_access(Machine *machine, const Segment *segment, uint64_t address,
                          bool is_store) {
  const char *verb = is_store ? "writes to" : "reads from";
  uint64_t pointer = machine_stack_pointer(machine);
  if (address < machine->stack.start && address + PAGE >= pointer && pointer > LINUX_DATA_END &&
      pointer < machine->stack.start + PAGE)
    report_full_stack(machine);
  else if (segment == &machine->text)
    report_fault(machine, "%s 0x%08" PRIx64 ", which is in its code%s", verb, address,
                 machine->cpu == &CPU_MIPS ? "" : " or its constants; put variables after '.data'");
  else if (address < LIBRARY_START)
    report_fault(machine,
                 "%s address %" PRIu64 ", where there is no memory; that looks like a "
                 "value, not an address",
                 verb, address);
  else
    report_fault(machine, "%s 0x%08" PRIx64 ", where there is no memory", verb, address);
}

uint8_t *memory_access(Machine *machine, uint64_t address, uint64_t size, bool is_store) {
  Segment *segment = segment_of(machine, address, size);
  if (segment && is_store) { // the emulator may store even after a fault
    segment->first_dirty = MIN(segment->first_dirty, address);
    segment->last_dirty = MAX(segment->last_dirty, address + size);
  }
  if (!segment || !is_allowed(machine, segment, address, size, is_store)) {
    report_access(machine, segment, address, is_store);
    return NULL;
  }
  if (is_store && machine->order.observe)
    g_array_append_val(machine->writes,
                       ((MachineWrite){address, (int)MIN(size, MOST_NOTED_BYTES)}));
  return segment->bytes + (address - segment->start);
}

// A zero byte follows each segment.
const char *memory_string(Machine *machine, uint64_t address) {
  const char *text = (const char *)memory_access(machine, address, 1, false);
  return text ? text : "";
}

void memory_write(Machine *machine, uint64_t address, const void *bytes, uint64_t size) {
  uint8_t *place = size ? memory_access(machine, address, size, true) : NULL;
  if (!place)
    return;
  memmove(place, bytes, size);
  for (uint64_t at = address & ~(uint64_t)3; at < address + size && memory_stack_word(machine, at);
       at += 4)
    *memory_stack_word(machine, at) = (StackWord){.size = 4, .step = machine->outcome.steps};
}

uint64_t memory_allocate(Machine *machine, uint64_t size, uint64_t alignment) {
  uint64_t start = round_up(machine->heap_top, alignment);
  if (start > machine->data.end || size > machine->data.end - start)
    return 0;
  machine->heap_top = start + size;
  return start;
}

int64_t machine_read(const Machine *machine, uint64_t address, int size) {
  const Segment *segment = segment_of(machine, address, (uint64_t)size);
  int64_t value = 0;
  if (segment)
    memcpy(&value, segment->bytes + (address - segment->start), MIN((size_t)size, sizeof value));
  return size == 4 ? wrap32(value) : value;
}

GArray *machine_writes(const Machine *machine) {
  return machine->writes;
}

// A wide access may come in pieces.
static bool on_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                      int64_t value, void *context) {
  (void)engine, (void)value;
  Machine *machine = context;
  bool is_store =
      type == UC_MEM_WRITE || type == UC_MEM_WRITE_UNMAPPED || type == UC_MEM_WRITE_PROT;
  if (type == UC_MEM_FETCH_UNMAPPED || type == UC_MEM_FETCH_PROT) {
    machine_jump(machine, address);
  } else if (memory_access(machine, address, (uint64_t)size, is_store)) {
    MachineWrite *access = &machine->access;
    if (access->size && machine->is_store && is_store &&
        (address == access->address + (uint64_t)access->size ||
         address + (uint64_t)size == access->address))
      *access = (MachineWrite){MIN(address, access->address), access->size + size};
    else
      *access = (MachineWrite){address, size};
    machine->is_store = is_store;
  }
  return false;
}

void memory_watch_accesses(Machine *machine) {
  machine_add_hook(machine, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, (void (*)(void))on_access);
  machine_add_hook(machine, UC_HOOK_MEM_INVALID, (void (*)(void))on_access);
}
