// Emits the loads and stores of a LanePlan, and the tests that make them safe. Two arrays are
// either the same or apart, so two accesses meet only if their arrays are equal.
#include "irgen/llvm/vectorise/lanes.h"

static StreamStart find_start(const Lanes *lanes, const UppAccess *access) {
  LLVMValueRef array = lanes_expr(lanes, access->array);
  LLVMValueRef index = emit_word(lanes->emitter, upp_index_offset(access));
  if (access->index)
    index = LLVMBuildAdd(lanes->emitter->builder, lanes_expr(lanes, access->index), index, "index");
  return (StreamStart){array, index};
}

static LLVMValueRef plus(const Lanes *lanes, LLVMValueRef value, int32_t constant) {
  return LLVMBuildAdd(lanes->emitter->builder, value, emit_word(lanes->emitter, constant), "index");
}

static void require_in_range(const Lanes *lanes, LLVMValueRef length, LLVMValueRef index) {
  lanes_require(lanes, emit_in_range(lanes->emitter, length, index));
}

// The address is `offset` elements after the start, if there is an offset.
static LLVMValueRef address_at(const Lanes *lanes, const UppAccess *access, StreamStart start,
                               LLVMValueRef offset) {
  const Emitter *emitter = lanes->emitter;
  LLVMTypeRef type = emit_element_type(emitter, access);
  LLVMValueRef address =
      LLVMBuildGEP2(emitter->builder, type, start.array, &start.index, 1, "element.addr");
  return offset ? LLVMBuildGEP2(emitter->builder, type, address, &offset, 1, "element.addr")
                : address;
}

static LLVMTypeRef memory_type(const Lanes *lanes, const UppAccess *access, LaneShape shape) {
  LLVMTypeRef type = emit_element_type(lanes->emitter, access);
  return shape == SHAPE_VARYING ? LLVMVectorType(type, VECTOR_LANES) : type;
}

static void describe(const Lanes *lanes, LLVMValueRef instruction, const UppAccess *access,
                     const UppExpr *origin) {
  LLVMSetAlignment(instruction, 1U << access->shift);
  emit_element_class(lanes->emitter, instruction, origin, access->element);
}

static LLVMValueRef load_from(const Lanes *lanes, const UppAccess *access, const UppExpr *origin,
                              LaneShape shape, LLVMValueRef address) {
  LLVMBuilderRef builder = lanes->emitter->builder;
  LLVMValueRef value =
      LLVMBuildLoad2(builder, memory_type(lanes, access, shape), address, "element");
  describe(lanes, value, access, origin);
  return access->element == UPP_FLAG ? LLVMBuildIsNotNull(builder, value, "is_true") : value;
}

static const StreamStart *start_of(const Lanes *lanes, const LaneStream *stream) {
  return &lanes->starts[stream->value->variable.slot];
}

// This load's place was not known in advance, so its array must not be one that lanes store to.
LLVMValueRef lanes_load(const Lanes *lanes, const UppExpr *load) {
  const UppAccess *access = &load->access;
  StreamStart start = find_start(lanes, access);
  LaneShape shape = lane_shape(load);
  LLVMValueRef length = emit_length(lanes->emitter, start.array);
  require_in_range(lanes, length, start.index);
  if (shape == SHAPE_VARYING)
    require_in_range(lanes, length, plus(lanes, start.index, VECTOR_LANES - 1));
  for (const LaneStream *store = lanes->plan->streams; store; store = store->next)
    if (lanes->plan->lanes > 1 && store->value->is_assigned &&
        store->access.element == access->element)
      lanes_require(lanes, LLVMBuildICmp(lanes->emitter->builder, LLVMIntNE, start.array,
                                         start_of(lanes, store)->array, "apart"));
  return load_from(lanes, access, access->array, shape, address_at(lanes, access, start, NULL));
}

static LLVMValueRef at_most(const Lanes *lanes, LLVMValueRef count, LLVMValueRef limit) {
  LLVMBuilderRef builder = lanes->emitter->builder;
  return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntULT, limit, count, "sooner"), limit,
                         count, "count");
}

// Going down, the first iteration is in the last lane.
static LLVMValueRef first_index(const Lanes *lanes, const LaneStream *stream) {
  bool is_descending = stream->value->shape == SHAPE_VARYING && !lanes->plan->is_upward;
  return plus(lanes, start_of(lanes, stream)->index, is_descending ? VECTOR_LANES - 1 : 0);
}

// How many iterations take `stream` from its first index to `index`. As unsigned, one that it
// moves away from is very far.
static LLVMValueRef distance(const Lanes *lanes, const LaneStream *stream, LLVMValueRef index) {
  LLVMValueRef first = first_index(lanes, stream);
  return lanes->plan->is_upward ? LLVMBuildSub(lanes->emitter->builder, index, first, "distance")
                                : LLVMBuildSub(lanes->emitter->builder, first, index, "distance");
}

// Two streams that move keep their distance, which must exceed what the lanes span.
static LLVMValueRef stop_before_meeting(const Lanes *lanes, LLVMValueRef count,
                                        const LaneStream *store, const LaneStream *other) {
  LLVMBuilderRef builder = lanes->emitter->builder;
  LLVMValueRef limit = distance(lanes, store, first_index(lanes, other));
  if (other->value->shape == SHAPE_VARYING)
    limit = LLVMBuildSExt(builder,
                          LLVMBuildICmp(builder, LLVMIntUGT, plus(lanes, limit, VECTOR_LANES - 1),
                                        emit_word(lanes->emitter, 2 * (VECTOR_LANES - 1)), "apart"),
                          lanes->emitter->word, "all_or_none");
  LLVMValueRef is_same = LLVMBuildICmp(builder, LLVMIntEQ, start_of(lanes, store)->array,
                                       start_of(lanes, other)->array, "same_array");
  return LLVMBuildSelect(builder, is_same, at_most(lanes, count, limit), count, "count");
}

static bool may_meet(const Lanes *lanes, const LaneStream *a, const LaneStream *b) {
  const Arrays *arrays = lanes->emitter->facts->arrays;
  return a->access.element == b->access.element &&
         arrays_region(arrays, a->origin) == arrays_region(arrays, b->origin);
}

LLVMValueRef lanes_start_streams(const Lanes *lanes, LLVMValueRef count) {
  const LanePlan *plan = lanes->plan;
  for (const LaneStream *stream = plan->streams; stream; stream = stream->next) {
    StreamStart start = lanes->starts[stream->value->variable.slot] =
        find_start(lanes, &stream->access);
    LLVMValueRef length = emit_length_of(lanes->emitter, stream->origin, start.array);
    require_in_range(lanes, length, first_index(lanes, stream));
    if (stream->value->shape == SHAPE_UNIFORM) {
      *lanes_value_of(lanes, stream->value) =
          load_from(lanes, &stream->access, stream->origin, SHAPE_UNIFORM,
                    address_at(lanes, &stream->access, start, NULL));
      continue;
    }
    LLVMValueRef end = plan->is_upward ? length : emit_word(lanes->emitter, -1);
    count = at_most(lanes, count, distance(lanes, stream, end));
  }
  for (const LaneStream *store = plan->streams; store; store = store->next)
    for (const LaneStream *other = plan->streams; other && store->value->is_assigned;
         other = other->next)
      if (other != store && other->may_follow_store && may_meet(lanes, store, other))
        count = stop_before_meeting(lanes, count, store, other);
  return count;
}

void lanes_load_streams(const Lanes *lanes, LLVMValueRef offset) {
  for (const LaneStream *stream = lanes->plan->streams; stream; stream = stream->next)
    if (stream->value->shape == SHAPE_VARYING) {
      debug_set_line(lanes->emitter, stream->load_line ? stream->load_line : stream->store_line);
      *lanes_value_of(lanes, stream->value) =
          load_from(lanes, &stream->access, stream->origin, SHAPE_VARYING,
                    address_at(lanes, &stream->access, *start_of(lanes, stream), offset));
    }
}

// A lane that stored nothing writes back what it loaded.
void lanes_store_streams(const Lanes *lanes, LLVMValueRef offset) {
  LLVMBuilderRef builder = lanes->emitter->builder;
  for (const LaneStream *stream = lanes->plan->streams; stream; stream = stream->next) {
    const UppAccess *access = &stream->access;
    if (!stream->value->is_assigned)
      continue;
    debug_set_line(lanes->emitter, stream->store_line);
    LLVMValueRef value =
        LLVMBuildZExtOrBitCast(builder, *lanes_value_of(lanes, stream->value),
                               memory_type(lanes, access, stream->value->shape), "bytes");
    describe(
        lanes,
        LLVMBuildStore(builder, value, address_at(lanes, access, *start_of(lanes, stream), offset)),
        access, stream->origin);
  }
}
