// The libFuzzer target: takes any bytes through the front end, the lowering and the UPP passes.
// A valid program must also print as one that parses, and prints the same again.
#include "frontend/call_graph.h"
#include "frontend/frontend.h"
#include "frontend/json.h"
#include "frontend/print.h"
#include "irgen/optimise/optimise.h"
#include "irgen/upp/lower.h"
#include "irgen/upp/print.h"

#include <string.h>

static PpProgram *analyse(Arena *arena, const char *bytes, size_t size, Standard standard) {
  Source *source = source_new(arena, "fuzz.p", bytes, size);
  Diagnostics *diagnostics = diagnostics_new(source, WARNINGS_SHOWN);
  PpProgram *program =
      frontend_analyse(arena, source, (FrontendOptions){standard, NULL}, diagnostics);
  FILE *nowhere = fopen("/dev/null", "w");
  g_assert(nowhere);
  diagnostics_print(diagnostics, nowhere, size % 2);
  fclose(nowhere);
  diagnostics_free(diagnostics);
  return program;
}

static void check_reads_back(Arena *arena, const PpProgram *program) {
  g_autoptr(Listing) printed = pp_print(program);
  const PpProgram *copy = analyse(arena, printed->text->str, printed->text->len, STANDARD_PPC);
  g_assert(copy);
  g_autoptr(Listing) printed_again = pp_print(copy);
  g_assert(strcmp(printed->text->str, printed_again->text->str) == 0);
}

static void lower(Arena *arena, const PpProgram *program, UppMachine machine, bool has_checks) {
  UppProgram *upp = upp_lower(program, &(Folder){arena, machine, true, NULL}, has_checks);
  optimise_globals(arena, upp);
  optimise_find_loop_depths(upp);
  optimise_vector_loops(arena, upp);
  optimise_branches(arena, upp);
  optimise_carries(upp);
  optimise_loop_checks(arena, upp);
  optimise_base_cases(arena, upp);
  listing_free(upp_print(upp));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Arena *arena = arena_new();
  analyse(arena, (const char *)bytes, size, STANDARD_COURSE);
  const PpProgram *program = analyse(arena, (const char *)bytes, size, STANDARD_PPC);
  if (program) {
    g_autoptr(GString) views = g_string_new("");
    pp_print_json(program, views);
    call_graph_print(program, views);
    check_reads_back(arena, program);
    lower(arena, program, (UppMachine){8, 32}, true);
    lower(arena, program, (UppMachine){4, 16}, false);
  }
  arena_free(arena);
  return 0;
}
