// Emits variables, array accesses with their checks, and allocation.
#include "irgen/llvm/emit/emitter.h"

#include "irgen/upp/scale.h"
#include "irgen/upp/walk.h"

LLVMValueRef emit_variable_address(Emitter *emitter, const UppVariable *variable) {
  if (variable->is_global)
    return emitter->globals[variable->slot];
  return emitter->current.shared_variables ? emit_shared_variable(emitter, variable)
                                           : g_hash_table_lookup(emitter->current.locals, variable);
}

LLVMValueRef emit_variable(Emitter *emitter, const UppVariable *variable) {
  LLVMValueRef load = LLVMBuildLoad2(emitter->builder, emit_type(emitter, variable->sort),
                                     emit_variable_address(emitter, variable), variable->name);
  if (variable->is_global)
    emit_alias_class(emitter, load, ALIAS_CLASS_GLOBAL);
  return load;
}

void emit_last_assignment(Emitter *emitter, const UppVariable *variable, LLVMValueRef value) {
  LLVMValueRef store =
      LLVMBuildStore(emitter->builder, value, emit_variable_address(emitter, variable));
  if (variable->is_global)
    emit_alias_class(emitter, store, ALIAS_CLASS_GLOBAL);
}

void emit_assignment(Emitter *emitter, const UppVariable *variable, LLVMValueRef value) {
  emit_last_assignment(emitter, variable, value);
  emit_variable_root(emitter, variable, value);
}

static LLVMValueRef length_address(Emitter *emitter, LLVMValueRef array) {
  LLVMValueRef before = emit_word(emitter, -1);
  return LLVMBuildGEP2(emitter->builder, emitter->word, array, &before, 1, "length.addr");
}

LLVMValueRef emit_length(Emitter *emitter, LLVMValueRef array) {
  LLVMValueRef length =
      LLVMBuildLoad2(emitter->builder, emitter->word, length_address(emitter, array), "length");
  emit_alias_class(emitter, length, ALIAS_CLASS_LENGTH);
  emit_range(emitter, length, PPC_MAX_LENGTH);
  emit_metadata(emitter, length, "invariant.load", NULL, 0);
  return length;
}

static LLVMValueRef widen(Emitter *emitter, LLVMValueRef value, LLVMTypeRef type) {
  return LLVMBuildSExtOrBitCast(emitter->builder, value, type, "widened");
}

// In 64 bits nothing here can overflow; in 32 it may, on the way to a result that fits.
static LLVMValueRef emit_index_operation(Emitter *emitter, LLVMOpcode opcode, LLVMValueRef left,
                                         LLVMValueRef right) {
  LLVMValueRef result = LLVMBuildBinOp(emitter->builder, opcode, left, right, "index");
  if (LLVMIsAInstruction(result) && LLVMTypeOf(result) == emitter->wide)
    LLVMSetNSW(result, true);
  return result;
}

// An ordinary index is a word; a linear one has type `linear_type`.
static LLVMValueRef emit_index(Emitter *emitter, const UppExpr *index, LLVMTypeRef linear_type) {
  if (!index)
    return NULL;
  if (index->kind != UPP_LINEAR)
    return emit_expr(emitter, index);
  LLVMValueRef base = widen(emitter, emit_expr(emitter, index->linear.base), linear_type);
  LLVMValueRef stride = widen(emitter, emit_expr(emitter, index->linear.stride), linear_type);
  LLVMValueRef counter = widen(emitter, emit_expr(emitter, index->linear.counter), linear_type);
  return emit_index_operation(emitter, LLVMAdd, base,
                              emit_index_operation(emitter, LLVMMul, stride, counter));
}

// Adds a constant to an index, which may be absent.
static LLVMValueRef displace(Emitter *emitter, LLVMValueRef index, int32_t offset) {
  LLVMValueRef constant =
      LLVMConstInt(index ? LLVMTypeOf(index) : emitter->word, (uint64_t)offset, true);
  if (!index)
    return constant;
  return offset ? emit_index_operation(emitter, LLVMAdd, index, constant) : index;
}

// As unsigned, a negative index is too large, so one comparison does for both ends.
LLVMValueRef emit_in_range(Emitter *emitter, LLVMValueRef length, LLVMValueRef index) {
  length = widen(emitter, length, LLVMTypeOf(index));
  return LLVMBuildICmp(emitter->builder, LLVMIntULT, index, length, "in_range");
}

LLVMValueRef emit_valid(Emitter *emitter, const UppAccess *access) {
  LLVMValueRef array = emit_indexed_array(emitter, access->array, false);
  LLVMValueRef index = emit_index(emitter, access->index, emitter->wide);
  index = displace(emitter, index, upp_index_offset(access));
  return emit_in_range(emitter, emit_length_of(emitter, access->array, array), index);
}

LLVMTypeRef emit_element_type(const Emitter *emitter, const UppAccess *access) {
  return access->element == UPP_FLAG || access->element == UPP_BYTE
             ? emitter->byte
             : emit_type(emitter, access->element);
}

// Makes the access's check, and returns its address.
static LLVMValueRef emit_address(Emitter *emitter, const UppAccess *access, LLVMValueRef array,
                                 LLVMValueRef index, Position position) {
  int32_t offset = upp_index_offset(access);
  // The columns tell a listing which element this is, and which load is of the length.
  debug_set_position(emitter, (Position){.line = position.line, .column = position.column + 1});
  if (access->is_checked) {
    LLVMValueRef operands[] = {array, displace(emitter, index, offset)};
    LLVMValueRef length = emit_length_of(emitter, access->array, array);
    emit_check(emitter, emit_in_range(emitter, length, operands[1]), "index", "ppc_fail_index",
               operands, 2, position);
  }
  debug_set_position(emitter, position);
  LLVMTypeRef unit = access->shift ? emit_element_type(emitter, access) : emitter->byte;
  LLVMValueRef constant = emit_word(emitter, offset);
  // An index that passed its check is not negative, and zeros are free where a sign is not.
  if (index && access->is_checked && offset == 0 && emitter->options.is_optimised)
    index = LLVMBuildZExtOrBitCast(emitter->builder, index, emitter->offset, "widened");
  index = index ? widen(emitter, index, emitter->offset) : constant;
  if (emitter->program->is_course_dialect) // the sum is in `array`, and may lie outside it
    return LLVMBuildGEP2(emitter->builder, unit, array, &index, 1, "element.addr");
  if (!access->index || offset == 0)
    return LLVMBuildInBoundsGEP2(emitter->builder, unit, array, &index, 1, "element.addr");
  // The base may lie outside the array, so neither step is `inbounds`.
  LLVMValueRef base = LLVMBuildGEP2(emitter->builder, unit, array, &index, 1, "base.addr");
  return LLVMBuildGEP2(emitter->builder, unit, base, &constant, 1, "element.addr");
}

// Evaluates the operands of `access`, and returns its address. If the check fails, it does so at
// `position`.
static LLVMValueRef emit_element(Emitter *emitter, const UppAccess *access, Position position) {
  LLVMValueRef array = emit_indexed_array(emitter, access->array, upp_makes_call(access->index));
  LLVMValueRef index = emit_index(emitter, access->index, emitter->offset);
  return emit_address(emitter, access, array, index, position);
}

LLVMValueRef emit_load(Emitter *emitter, const UppExpr *load) {
  const UppAccess *access = &load->access;
  LLVMValueRef address = load == emitter->current.updated
                             ? emitter->current.updated_address
                             : emit_element(emitter, access, load->position);
  LLVMValueRef value =
      LLVMBuildLoad2(emitter->builder, emit_element_type(emitter, access), address, "element");
  emit_element_class(emitter, value, access->array, access->element);
  if (access->element == UPP_BYTE)
    return LLVMBuildZExt(emitter->builder, value, emitter->word, "word");
  if (load->sort != UPP_FLAG)
    return value;
  emit_range(emitter, value, 1);
  return LLVMBuildICmp(emitter->builder, LLVMIntNE, value, LLVMConstNull(emitter->byte), "is_true");
}

// Returns the load of the element, if the value starts with it, as in `t[i] := t[i] + 1`, and then
// calls nothing.
static const UppExpr *load_of_element(const Emitter *emitter, const UppExpr *value,
                                      const UppAccess *access) {
  if (value->makes_call)
    return NULL;
  while ((value->kind == UPP_UNARY || value->kind == UPP_BINARY) && !part_length(emitter, value))
    value = value->kind == UPP_UNARY ? value->unary.operand : value->binary.left;
  bool is_same = value->kind == UPP_LOAD && upp_same_access(&value->access, access) &&
                 value->access.is_checked == access->is_checked && !part_length(emitter, value);
  return is_same ? value : NULL;
}

// An update finds and checks its element once. The store's operands come first, so an error in them
// is the store's. The load's check comes before the store's, so an error there is the load's.
static LLVMValueRef emit_value_and_address(Emitter *emitter, const UppStmt *store,
                                           LLVMValueRef *value) {
  const UppAccess *access = &store->store.access;
  Activation *current = &emitter->current;
  const UppExpr *load = load_of_element(emitter, store->store.value, access);
  if (load) {
    current->updated_address = emit_element(emitter, access, load->position);
    current->updated = load;
    *value = emit_expr(emitter, store->store.value);
    current->updated = NULL;
    debug_set_position(emitter, store->position);
    return current->updated_address;
  }
  LLVMValueRef array = emit_indexed_array(
      emitter, access->array, upp_makes_call(access->index) || store->store.value->makes_call);
  LLVMValueRef index = emit_index(emitter, access->index, emitter->offset);
  *value = emit_expr(emitter, store->store.value);
  return emit_address(emitter, access, array, index, store->position);
}

void emit_store(Emitter *emitter, const UppStmt *store) {
  const UppAccess *access = &store->store.access;
  if (is_in_table(emitter, access->array))
    return;
  LLVMValueRef value, address = emit_value_and_address(emitter, store, &value);
  if (store->store.value->sort == UPP_FLAG)
    value = LLVMBuildZExt(emitter->builder, value, emitter->byte, "byte");
  else if (access->element == UPP_BYTE)
    value = LLVMBuildTrunc(emitter->builder, value, emitter->byte, "byte");
  emit_element_class(emitter, LLVMBuildStore(emitter->builder, value, address), access->array,
                     access->element);
}

LLVMValueRef emit_alloc(Emitter *emitter, const UppExpr *alloc) {
  UppExpr *length = upp_unscale(emitter->arena, alloc->alloc.size,
                                upp_sort_shift(emitter->program->machine, alloc->alloc.element));
  LLVMValueRef arguments[] = {emit_expr(emitter, length),
                              emit_word(emitter, (int32_t)upp_sort_element(alloc->alloc.element))};
  debug_set_line(emitter, alloc->position.line);
  LLVMValueRef array = emit_single_array(emitter, arrays_region(emitter->facts->arrays, alloc));
  if (array)
    return array;
  array = emit_runtime_call(emitter, "ppc_alloc", arguments, 2, alloc->position, "array");
  const char *text = alloc->alloc.text;
  if (text && *text)
    emit_call(emitter, LLVMGetNamedFunction(emitter->module, "ppc_copy_text"),
              (LLVMValueRef[]){array, emit_string(emitter, text, "text")}, "");
  // The runtime has stored the length too, but this tells LLVM what it is.
  if (emitter->options.is_optimised)
    emit_alias_class(emitter,
                     LLVMBuildStore(emitter->builder, arguments[0], length_address(emitter, array)),
                     ALIAS_CLASS_LENGTH);
  return array;
}
