// Keeps the control-flow graph of each routine after each pass. Most passes change no graph, and
// most changes keep its shape, so each graph is kept once, and Graphviz lays out each shape once.
#include "irgen/tools/page/parts.h"

#include "irgen/tools/views/views.h"

// Larger graphs are listed, and not drawn.
enum { MOST_BLOCKS = 150, MOST_BLOCKS_IN_ALL = 6000 };

// Adds the value, unless its key is known, and returns its number.
static int pool_number(json_t *pool, GHashTable *numbers, const char *key, json_t *value) {
  if (g_hash_table_contains(numbers, key)) {
    json_decref(value);
  } else {
    g_hash_table_insert(numbers, g_strdup(key), GSIZE_TO_POINTER(json_array_size(pool)));
    json_array_append_new(pool, value);
  }
  return GPOINTER_TO_INT(g_hash_table_lookup(numbers, key));
}

int pool_row(const Pools *pools, const char *text) {
  return pool_number(pools->rows, pools->numbers, text, json_string_nocheck(text));
}

// It has only numbers in it, so nothing that a user wrote reaches Graphviz.
static char *shape_of(const json_t *blocks) {
  GString *dot = g_string_new("digraph { ranksep=0.28; nodesep=0.2; node [shape=box, label=\"\", "
                              "fixedsize=true, width=1.7, height=0.3]; edge [arrowhead=none];\n");
  size_t i, j;
  const json_t *block, *edge;
  json_array_foreach (blocks, i, block) {
    g_string_append_printf(dot, "%d;", json_int_at(block, "number"));
    json_array_foreach (json_object_get(block, "edges"), j, edge)
      g_string_append_printf(dot, "%d->%d;", json_int_at(block, "number"), json_int_at(edge, "to"));
  }
  return g_string_free(g_string_append(dot, "}\n"), false);
}

static int keep_graph(Pools *pools, const json_t *blocks) {
  size_t i, j;
  json_t *block, *row;
  json_array_foreach (blocks, i, block) {
    json_t *rows = json_object_get(block, "rows");
    json_array_foreach (rows, j, row)
      json_array_set_new(rows, j, json_integer(pool_row(pools, json_string_at(row, "text"))));
  }
  g_autofree char *dot = shape_of(blocks), *key = json_dumps(blocks, JSON_COMPACT);
  size_t size = json_array_size(blocks);
  bool is_new = !g_hash_table_contains(pools->numbers, dot),
       is_drawn = !is_new || (size <= MOST_BLOCKS && pools->block_count < MOST_BLOCKS_IN_ALL);
  pools->block_count += is_new && is_drawn ? size : 0;
  int shape = is_drawn ? pool_number(pools->shapes, pools->numbers, dot, json_string(dot)) : -1;
  return pool_number(pools->graphs, pools->numbers, key,
                     json_pack("{s:O, s:i}", "blocks", blocks, "shape", shape));
}

json_t *page_flow(Pools *pools, Compilation *compilation, Form form) {
  json_auto_t *functions = view_current_flow_data(compilation, form);
  json_t *by_routine = json_object();
  const char *symbol;
  const json_t *function;
  json_object_foreach (functions, symbol, function)
    if (!json_object_get(by_routine, json_string_at(function, "routine")))
      json_object_set_new(by_routine, json_string_at(function, "routine"),
                          json_integer(keep_graph(pools, json_object_get(function, "blocks"))));
  return by_routine;
}

bool page_lay_out(json_t *build) {
  g_autoptr(GString) text = g_string_new("");
  size_t index;
  const json_t *shape;
  json_array_foreach (json_object_get(build, "shapes"), index, shape)
    g_string_append(text, json_string_value(shape));
  if (text->len > 0 && !view_picture(text, "plain", text))
    return false;
  json_object_del(build, "shapes");
  return json_object_set_new(build, "layouts", json_string(text->str)) == 0;
}
