// One page that shows every stage side by side, and the program's run. Its data is a list: the
// builds, then the program, its call graph, and the comparison of the folders.
#pragma once

#include "irgen/tools/machine/program.h"

// As one file. Each returns false after a complaint.
// With no `input`, the page has no run. `files` has the paths of any hand-written assembly, and the
// page is then for the compilation's target only.
bool page_print(Compilation *original, const GPtrArray *files, GBytes *input, GString *out);
// For a program that is all hand-written.
bool page_print_assembly(const Program *program, GBytes *input, GString *out);

// In parts, for a server.
void page_write_html(const char *head, const char *scripts, GString *out);
void page_write_script(GString *out);
const char *page_style(void);

typedef struct {
  GBytes *input;      // NULL for no run
  int64_t most_steps; // the run goes on so far once its recording is full
  bool is_brief;      // it leaves out the passes, the registers, the call graph and the folders
} PageOrder;

// The data for one build. Each returns NULL after a complaint, and starts no other program.
json_t *page_data(Compilation *original, PageOrder order);
// If the program starts with ppc's code, only its last file is shown. `machine` may be NULL.
json_t *page_data_of_assembly(const Program *program, Machine *machine, PageOrder order);
// Has Graphviz lay out the graphs in such data.
bool page_draw(json_t *data);
