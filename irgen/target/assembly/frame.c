// Reads a frame from two things that LLVM produced: the assembly's unwinding directives, for its
// size and the saved registers, and the back end's own remarks, for the other slots.
#include "irgen/target/assembly/frame.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

void frame_note_layout(GHashTable *layouts, const char *layout) {
  g_hash_table_insert(layouts, g_strndup(layout, strcspn(layout, "\n")), g_strdup(layout));
}

void frame_note_remark(GHashTable *layouts, const char *remark) {
  const char *heading = strstr(remark, "\nFunction: ");
  if (heading)
    frame_note_layout(layouts, heading + strlen("\nFunction: "));
}

GHashTable *frame_ask_for_layouts(void) {
  llvm_set_flags((LlvmFlag[]){{"pass-remarks-analysis", "stack-frame-layout"}, {0}});
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

const UppRoutine *frame_routine_as_called(const Build *build, const UppRoutine *routine,
                                          const char *symbol) {
  LLVMValueRef function = LLVMGetNamedFunction(build->module, symbol);
  if (!function)
    return routine;
  bool gives_value =
      LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function))) != LLVMVoidTypeKind;
  bool is_same = (int)LLVMCountParams(function) == routine->formal_count &&
                 gives_value == (routine->result != NULL) &&
                 (LLVMGetFunctionCallConv(function) == LLVMCCallConv ||
                  build->settings.target->convention->argument_registers[0]);
  // An array may have been replaced by what the routine reads from it.
  const UppVariable *formal = routine->variables;
  for (unsigned i = 0; is_same && i < LLVMCountParams(function); i++, formal = formal->next)
    is_same = (formal->sort == UPP_ADDRESS) ==
              (LLVMGetTypeKind(LLVMTypeOf(LLVMGetParam(function, i))) == LLVMPointerTypeKind);
  if (is_same)
    return routine;
  UppRoutine *copy = arena_copy(build->arena, routine, sizeof *routine);
  copy->formal_count = 0;
  copy->result = NULL;
  return copy;
}

const char *frame_address(Arena *arena, const Frame *frame, int offset) {
  return asm_address(arena, frame->syntax, frame->base, offset + frame->base_offset);
}

bool frame_holds(const Frame *frame, const AsmOperand *operand, int base_offset, int *offset) {
  bool is_from_pointer = operand->is_address && g_strcmp0(operand->reg, frame->pointer) == 0;
  *offset = (int)(operand->number - (is_from_pointer ? frame->pointer_offset : base_offset));
  return is_from_pointer || (operand->is_address && g_str_equal(operand->reg, frame->base));
}

const char *frame_argument_place(const Target *target, const UppVariable *formal, int *offset) {
  const Convention *convention = target->convention;
  int in_registers = (int)g_strv_length((char **)convention->argument_registers);
  *offset = convention->first_stack_argument +
            (formal->slot - in_registers) * target->machine.address_size;
  if (formal->slot >= in_registers)
    return NULL;
  bool is_narrow = formal->sort != UPP_ADDRESS && convention->narrow_registers[0];
  return (is_narrow ? convention->narrow_registers : convention->argument_registers)[formal->slot];
}

typedef struct {
  Arena *arena;
  const Target *target;
  const AsmPart *code;
  Frame frame;
  GHashTable *taken; // the offsets that have a slot
} Reader;

// The first description of a place is the best.
static void add_slot(Reader *reader, int offset, int size, const char *contents,
                     const char *variable) {
  if (g_hash_table_add(reader->taken, GINT_TO_POINTER(offset)))
    g_array_append_val(reader->frame.slots, ((Slot){offset, size, contents, variable}));
}

static void add_arguments(Reader *reader, const UppRoutine *routine) {
  int word = reader->target->machine.address_size, offset;
  const UppVariable *formal = routine->variables;
  for (int i = 0; i < routine->formal_count; i++, formal = formal->next)
    if (!frame_argument_place(reader->target, formal, &offset))
      add_slot(reader, offset, word, arena_printf(reader->arena, "argument %s", formal->name),
               formal->name);
  if (!reader->target->convention->return_address_register) {
    add_slot(reader, -word, word, "return address", NULL);
    reader->frame.base_offset = reader->frame.size = word;
    reader->frame.saves_return_address = true;
  }
}

static const char *register_named(const Reader *reader, const AsmOperand *operand) {
  return reader->frame.syntax->register_name(reader->arena, operand->text);
}

static void add_saved_register(Reader *reader, const AsmOperand *operands) {
  const char *name = register_named(reader, operands);
  bool is_return_address =
      g_strcmp0(name, reader->target->convention->return_address_register) == 0;
  reader->frame.saves_return_address |= is_return_address;
  add_slot(
      reader, (int)operands[1].number, reader->target->machine.address_size,
      arena_printf(reader->arena, is_return_address ? "return address, from %s" : "saved %s", name),
      NULL);
}

// Once there is a frame pointer, no directive says how far the stack pointer moves.
static int rest_of_prologue(const Reader *reader, const AsmLine *line) {
  int size = 0;
  for (; line && (line->kind != ASM_INSTRUCTION || g_str_has_prefix(line->word, "push"));
       line = line->next)
    size += line->kind == ASM_INSTRUCTION ? reader->target->machine.address_size : 0;
  bool makes_room =
      line && g_str_has_prefix(line->word, "sub") &&
      g_strcmp0(line->operands[1].reg, reader->target->convention->stack_pointer) == 0;
  return size + (makes_room ? (int)line->operands[0].number : 0);
}

// How far an instruction of Arm's lowers the stack pointer: `sub sp, sp, #1, lsl #12`, or a store
// to `[sp, #-16]!`.
static int room_made_by(const AsmLine *line) {
  if (asm_line_is(line, "sub") && g_str_equal(line->operands->text, "sp"))
    return (int)line->operands[2].number << (line->operand_count > 3 ? 12 : 0);
  bool pushes = line->kind == ASM_INSTRUCTION && line->operand_count &&
                g_str_has_suffix(asm_last_operand(line)->text, "]!") &&
                g_str_equal(asm_last_operand(line)->reg, "sp");
  return pushes ? -(int)asm_last_operand(line)->number : 0;
}

static void read_arm_prologue(Reader *reader) {
  Frame *frame = &reader->frame;
  for (const AsmLine *line = reader->code->lines; line; line = line->next) {
    frame->base_offset = frame->size += room_made_by(line);
    if (asm_line_is(line, ".cfi_offset"))
      add_saved_register(reader, line->operands);
    if (asm_line_is(line, ".cfi_def_cfa") &&
        !g_str_equal(register_named(reader, line->operands), frame->base)) {
      frame->pointer = register_named(reader, line->operands);
      frame->pointer_offset = (int)line->operands[1].number;
    }
  }
}

static void read_directives(Reader *reader) {
  Frame *frame = &reader->frame;
  bool has_frame_pointer = false;
  for (const AsmLine *line = reader->code->lines; line; line = line->next) {
    if (asm_line_is(line, ".cfi_offset"))
      add_saved_register(reader, line->operands);
    if (asm_line_is(line, ".cfi_def_cfa_offset") && !has_frame_pointer)
      frame->base_offset = frame->size = MAX(frame->size, (int)line->operands[0].number);
    if (asm_line_is(line, ".cfi_def_cfa_register") && !has_frame_pointer) {
      frame->base = register_named(reader, line->operands);
      frame->size += rest_of_prologue(reader, line);
      has_frame_pointer = true;
    }
  }
}

// One instruction of Arm's may store a pair of registers, side by side.
static GHashTable *offsets_in_use(const Reader *reader) {
  GHashTable *offsets = g_hash_table_new(NULL, NULL);
  for (const AsmLine *line = reader->code->lines; line; line = line->next)
    for (int i = 0, offset; line->kind == ASM_INSTRUCTION && i < line->operand_count; i++) {
      if (!frame_holds(&reader->frame, &line->operands[i], reader->frame.base_offset, &offset))
        continue;
      g_hash_table_add(offsets, GINT_TO_POINTER(offset));
      if (asm_line_is(line, "stp"))
        g_hash_table_add(offsets, GINT_TO_POINTER(offset + (*line->operands->text == 'w' ? 4 : 8)));
    }
  return offsets;
}

// A slot is "Offset: [SP-12], Type: Variable, Align: 4, Size: 4", then "    n @ file:3" if it holds
// a variable. There, SP is the stack pointer as the routine starts.
static void read_layout(Reader *reader, const char *layout) {
  g_auto(GStrv) lines = g_strsplit_set(layout, "\n", -1);
  g_autoptr(GHashTable) used = offsets_in_use(reader);
  const Target *target = reader->target;
  int pushed = target->convention->return_address_register ? 0 : target->machine.address_size;
  for (char **line = lines; *line; line++) {
    if (!g_str_has_prefix(*line, "Offset: [SP"))
      continue;
    int offset = (int)strtol(*line + strlen("Offset: [SP"), NULL, 10) - pushed;
    int size = (int)strtol(strrchr(*line, ' '), NULL, 10);
    bool is_spill = strstr(*line, "Type: Spill");
    const char *name = line[1] && line[1][0] == ' ' ? g_strchug(line[1]) : NULL;
    name = name ? arena_string(reader->arena, name, strcspn(name, " ")) : NULL;
    if (name && !is_spill)
      add_slot(reader, offset, size, arena_printf(reader->arena, "variable %s", name), name);
    else if (g_hash_table_contains(used, GINT_TO_POINTER(offset)))
      add_slot(reader, offset, size,
               is_spill ? "spilled register" : "array, for the collector to see", NULL);
  }
}

static int compare_offsets(const void *left, const void *right) {
  return ((const Slot *)right)->offset - ((const Slot *)left)->offset;
}

Frame frame_read(const Build *build, const UppRoutine *routine, const AsmPart *code,
                 const char *layout) {
  const Target *target = build->settings.target;
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  Reader reader = {build->arena,
                   target,
                   code,
                   {.slots = g_array_new(false, false, sizeof(Slot)),
                    .base = target->convention->stack_pointer,
                    .syntax = &target->processor->syntax},
                   taken};
  add_arguments(&reader, routine);
  (reader.frame.syntax->has_brackets ? read_arm_prologue : read_directives)(&reader);
  read_layout(&reader, layout ? layout : "");
  g_array_sort(reader.frame.slots, compare_offsets);
  return reader.frame;
}
