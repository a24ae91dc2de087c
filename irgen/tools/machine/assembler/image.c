// An image's labels and spans, and its errors.
#include "irgen/tools/machine/assembler/assembler.h"

#include "frontend/support/spelling.h"

Image *image_new(const Target *target, const GPtrArray *units) {
  Arena *arena = arena_new();
  Image *image =
      ARENA_NEW(arena, Image, arena, target, g_ptr_array_new(), g_byte_array_new(),
                g_byte_array_new(), g_array_new(false, false, sizeof(Span)), g_ptr_array_new(),
                g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
                g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)diagnostics_free), 0);
  for (guint i = 0; i < units->len; i++) {
    g_ptr_array_add(image->units, units->pdata[i]);
    g_hash_table_insert(image->scopes, units->pdata[i], g_hash_table_new(g_str_hash, g_str_equal));
  }
  return image;
}

void image_free(Image *image) {
  g_ptr_array_unref(image->units);
  g_byte_array_unref(image->text);
  g_byte_array_unref(image->data);
  g_array_unref(image->spans);
  g_ptr_array_unref(image->labels);
  g_hash_table_unref(image->scopes);
  g_hash_table_unref(image->diagnostics);
  arena_free(image->arena);
}

Diagnostics *image_diagnostics(Image *image, const Source *source) {
  if (!g_hash_table_contains(image->diagnostics, source))
    g_hash_table_insert(image->diagnostics, (void *)source,
                        diagnostics_new(source, WARNINGS_SHOWN));
  return g_hash_table_lookup(image->diagnostics, source);
}

// A file that is no assembly at all could have an error on each of its lines.
static bool has_room_for_error(Image *image) {
  return image->error_count++ <= DIAGNOSTICS_MAX_SHOWN;
}

bool image_error(Image *image, Place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (has_room_for_error(image))
    diagnostics_error(image_diagnostics(image, place.source), place.range, "%s", text);
  return false;
}

static int compare_names(const void *left, const void *right) {
  return strcmp(((const Source *)left)->name, ((const Source *)right)->name);
}

static int compare_labels(const void *left, const void *right) {
  uint64_t a = (*(Label *const *)left)->address, b = (*(Label *const *)right)->address;
  return (a > b) - (a < b);
}

bool image_finish(Image *image) {
  g_autoptr(GList) sources = g_list_sort(g_hash_table_get_keys(image->diagnostics), compare_names);
  for (const GList *each = sources; each; each = each->next)
    diagnostics_publish(image_diagnostics(image, each->data));
  g_ptr_array_sort(image->labels, compare_labels);
  return image->error_count == 0;
}

Image *image_build(const Target *target, const GPtrArray *units, const char *const *library) {
  g_autoptr(Image) image = image_new(target, units);
  if (target_links(target))
    gnu_assemble(image, library);
  else
    mips_assemble(image);
  return image_finish(image) ? g_steal_pointer(&image) : NULL;
}

Label *image_define(Image *image, Label label) {
  if (image_own_label(image, label.unit, label.name))
    return NULL;
  Label *kept = arena_copy(image->arena, &label, sizeof label);
  g_hash_table_insert(g_hash_table_lookup(image->scopes, label.unit), (char *)label.name, kept);
  g_ptr_array_add(image->labels, kept);
  return kept;
}

const Label *image_own_label(const Image *image, const Unit *unit, const char *name) {
  return g_hash_table_lookup(g_hash_table_lookup(image->scopes, unit), name);
}

Label *image_find_label(const Image *image, const Unit *unit, const char *name) {
  const Label *label = unit ? image_own_label(image, unit, name) : NULL;
  for (guint i = 0; !label && i < image->units->len; i++) {
    const Unit *other = image->units->pdata[i];
    if (other == unit)
      continue;
    label = image_own_label(image, other, strcmp(name, USER_MAIN_LABEL) == 0 ? "main" : name);
    if (!label && other->shares_globals)
      label = image_own_label(image, other,
                              ir_global_symbol(image->arena, &(UppVariable){.name = name}));
  }
  return (Label *)label;
}

void image_report_misspelt(Image *image, Place place, const char *kind, const char *name,
                           const char *meant) {
  if (has_room_for_error(image))
    diagnostics_unknown(image_diagnostics(image, place.source), place.range, kind, name, meant);
}

void image_report_unknown(Image *image, Place place, const char *name, const char *const *library) {
  if (!has_room_for_error(image))
    return;
  Suggestion suggestion = suggestion_for(name);
  for (guint i = 0; i < image->labels->len; i++) {
    const Label *label = image->labels->pdata[i];
    if (!label->unit->is_generated || !strchr(label->name, '.'))
      suggestion_consider(&suggestion, label->name);
  }
  for (const char *const *other = library; *other; other++)
    suggestion_consider(&suggestion, *other);
  Diagnostics *diagnostics = image_diagnostics(image, place.source);
  if (*library && !suggestion.best)
    diagnostics_error(diagnostics, place.range,
                      "there is no label '%s', and ppc's machine has no C function of that name",
                      name);
  else
    diagnostics_unknown(diagnostics, place.range, "label", name, suggestion.best);
}

const Source *image_include(Image *image, const Unit *unit, Place place, const char *name) {
  const json_t *text = json_object_get(unit->neighbours, name);
  if (!text) {
    image_error(image, place, "cannot include '%s': it must be a file beside this one", name);
    return NULL;
  }
  return source_new(image->arena, name, json_string_value(text), json_string_length(text));
}

const Span *image_span_at(const Image *image, uint64_t address) {
  const Span *spans = (const Span *)image->spans->data;
  guint low = 0, high = image->spans->len; // of the first span that starts after the address
  while (low < high) {
    guint middle = (low + high) / 2;
    if (spans[middle].address <= address)
      low = middle + 1;
    else
      high = middle;
  }
  const Span *span = low ? &spans[low - 1] : NULL;
  return span && (span->place.source || span->address == address) ? span : NULL;
}

const Label *image_label_at(const Image *image, uint64_t address) {
  Label key = {.address = address}, *wanted = &key;
  Label **labels = (Label **)image->labels->pdata;
  Label **found = image->labels->len
                      ? (Label **)bsearch((void *)&wanted, (void *)labels, image->labels->len,
                                          sizeof(gpointer), compare_labels)
                      : NULL;
  while (found && found > labels && found[-1]->address == address)
    found--;
  return found ? *found : NULL;
}

const Span *image_first_span(const Image *image, const Unit *unit) {
  const Span *span = (const Span *)image->spans->data;
  while (span->unit != unit)
    span++;
  return span;
}

// ppc's own file for Linux has a `main` in its runtime, whose work the machine does.
const Label *image_start_label(const Image *image, const Unit *unit) {
  const char *const names[] = {ir_main_symbol(true), "__start", "_start", "main"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    const Label *label = image_own_label(image, unit, names[i]);
    if (label && label->is_code)
      return label;
  }
  return NULL;
}
