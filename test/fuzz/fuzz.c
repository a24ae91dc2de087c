// The libFuzzer target: takes any bytes, as PP and as UPP, through the stages up to optimised UPP.
// A valid program must also print as one that parses, and prints the same again.
#include "frontend/pp/print.h"
#include "irgen/tools/views/views.h"
#include "irgen/upp/print.h"

static Compilation *start(Arena *arena, const char *bytes, size_t size, Form form,
                          Settings settings) {
  static const char *const NO_EXPORTS[] = {NULL};
  Input input = {source_new(arena, "fuzz", bytes, size), form,
                 size % 3 ? STANDARD_PPC : STANDARD_COURSE, NO_EXPORTS, WARNINGS_SHOWN};
  return compilation_new(input, settings);
}

static Listing *print(const Compilation *compilation, Form form) {
  return form == FORM_PP ? pp_print(compilation->pp) : upp_print(compilation->upp);
}

static void check_reads_back(const Compilation *compilation, Form form) {
  g_autoptr(Listing) printed = print(compilation, form);
  g_autoptr(Compilation) copy = start(compilation->arena, printed->text->str, printed->text->len,
                                      form, compilation->settings);
  copy->input.standard = STANDARD_PPC;
  g_assert(pipeline_run(copy, stage_named("read-upp"), NULL));
  g_autoptr(Listing) printed_again = print(copy, form);
  g_assert(compilation->input.form == FORM_UPP ||
           strcmp(printed->text->str, printed_again->text->str) == 0);
}

static bool look(Compilation *compilation, const Stage *stage, void *unused) {
  (void)unused;
  if (stage == stage_last(FORM_PP)) {
    g_autoptr(GString) views = g_string_new("");
    view_tree(compilation, (Focus){0}, views);
    view_calls(compilation, (Focus){0}, views);
  }
  if (stage == stage_last(FORM_PP) || stage == stage_named("fold") ||
      stage == stage_named("loop-versioning"))
    check_reads_back(compilation, stage->form);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  g_setenv("PPC_VERIFY", "1", false);
  Arena *arena = arena_new();
  for (int variant = 0; variant < 4; variant++) {
    Settings settings = {target_find(variant % 2 ? "mips" : "x86-64"), .level = LEVEL_2,
                         .has_checks = variant % 2 == 0, .folds = true};
    g_autoptr(Compilation) compilation =
        start(arena, (const char *)bytes, size, variant < 2 ? FORM_PP : FORM_UPP, settings);
    pipeline_run(compilation, stage_last(FORM_UPP), &(Observer){.after = look});
  }
  json_decref(messages_take());
  arena_free(arena);
  return 0;
}
