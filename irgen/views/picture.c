// Runs Graphviz.
#include "irgen/system/files.h"
#include "irgen/system/process.h"
#include "irgen/views/views.h"

bool view_picture(const GString *graph, const char *format, GString *out) {
  g_auto(Scratch) scratch = {0};
  const char *input =
      scratch_open(&scratch) ? scratch_write(&scratch, "graph.dot", graph->str, graph->len) : NULL;
  if (!input)
    return false;
  const char *output = scratch_path(&scratch, "picture");
  g_autoptr(GPtrArray) command = command_new();
  command_add(command, "dot", "-T", format, "-o", output, input, NULL);
  g_autoptr(GBytes) picture =
      command_run(command, "Graphviz", &scratch) ? file_read(output, SIZE_MAX) : NULL;
  if (picture)
    g_string_append_len(g_string_truncate(out, 0), g_bytes_get_data(picture, NULL),
                        (gssize)g_bytes_get_size(picture));
  return picture;
}
