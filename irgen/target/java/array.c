// Translates what is done to arrays. An array is the address of its first element, and its length
// is in the cell before. Nil is 0.
#include "irgen/target/java/translator.h"

#include "irgen/upp/scale.h"

// The evaluated operands of an access.
typedef struct {
  Term array, index;
  const GlobalCells *fixed;
  bool is_constant;
  int32_t constant;
} Element;

static Element evaluate(Translator *translator, const UppAccess *access, bool call_follows) {
  Element element = {.array = java_value_before(translator, access->array,
                                                upp_makes_call(access->index) || call_follows),
                     .fixed = java_fixed_array(translator, access->array)};
  int32_t offset = upp_index_offset(access);
  int unit = 1 << (upp_sort_shift(translator->program->machine, access->element) - access->shift);
  element.is_constant = !access->index || upp_is_constant(access->index);
  if (element.is_constant) {
    element.constant =
        operator_apply(OP_ADD, offset, access->index ? access->index->constant : 0) / unit;
    element.index = java_number(translator, element.constant);
    return element;
  }
  element.index =
      java_plus(translator, java_value_before(translator, access->index, call_follows), offset);
  if (unit > 1)
    element.index =
        java_combine(translator, OP_DIVIDE, element.index, java_number(translator, unit));
  return element;
}

static const char *range_test(const Translator *translator, const Element *element) {
  const char *array = element->array.text, *index = element->index.text;
  const char *lower =
      element->is_constant && element->constant >= 0 ? "" : JAVA(translator, "%s >= 0 && ", index);
  return element->fixed
             ? JAVA(translator, "%s%s < %d", lower, index, element->fixed->length)
             : JAVA(translator, "%s != 0 && %s%s < mem[%s - 1]", array, lower, index, array);
}

// Adds the cases of the check, and returns the element's cell.
static const char *checked_cell(Translator *translator, const Element *element, bool is_checked,
                                int line) {
  const GlobalCells *fixed = element->fixed;
  if (fixed && element->is_constant && element->constant >= 0 && element->constant < fixed->length)
    return JAVA(translator, "mem[%d]", fixed->cell + element->constant);
  const char *index = element->index.text;
  if (is_checked)
    java_check(translator, range_test(translator, element),
               fixed ? JAVA(translator, "fail(%d, INDEX, %s, %d)", line, index, fixed->length)
                     : JAVA(translator, "failIndex(%d, %s, %s)", line, element->array.text, index));
  return JAVA(translator, "mem[%s + %s]", element->array.text, index);
}

Term java_load(Translator *translator, const UppExpr *load) {
  Element element = evaluate(translator, &load->access, false);
  return java_atom(
      checked_cell(translator, &element, load->access.is_checked, load->position.line));
}

void java_store(Translator *translator, const UppStmt *store) {
  Element element = evaluate(translator, &store->store.access, upp_makes_call(store->store.value));
  Term value = java_value(translator, store->store.value);
  const char *cell =
      checked_cell(translator, &element, store->store.access.is_checked, store->position.line);
  java_case(translator, store->store.access.element == UPP_BYTE ? "%s = (%s) & 255" : "%s = %s",
            cell, value.text);
}

Term java_length(Translator *translator, const UppExpr *array) {
  const GlobalCells *fixed = java_fixed_array(translator, array);
  if (fixed)
    return java_number(translator, fixed->length);
  const char *address = java_value(translator, array).text;
  Term length = java_saved(translator, "0");
  java_check(translator, JAVA(translator, "%s == 0", address),
             JAVA(translator, "%s = mem[%s - 1]", length.text, address));
  return length;
}

const char *java_is_valid(Translator *translator, const UppAccess *access) {
  Element element = evaluate(translator, access, false);
  return range_test(translator, &element);
}

// The heap is never reused, so a new array holds zeros: integers, falses or nils.
Term java_alloc(Translator *translator, const UppExpr *alloc) {
  int shift = upp_sort_shift(translator->program->machine, alloc->alloc.element);
  const char *length =
      java_value(translator, upp_unscale(translator->arena, alloc->alloc.size, shift)).text;
  java_check(translator, JAVA(translator, "%s >= 0 && %s < mem.length - mem[HP]", length, length),
             JAVA(translator, "failLength(%d, %s)", alloc->position.line, length));
  java_case(translator, "mem[mem[HP]] = %s", length);
  Term array = java_saved(translator, "mem[HP] + 1");
  java_case(translator, "mem[HP] = mem[HP] + 1 + mem[mem[HP]]");
  for (const char *text = alloc->alloc.text, *at = text; at && *at; at++)
    java_case(translator, "mem[%s + %d] = %d", array.text, (int)(at - text), (uint8_t)*at);
  return array;
}
