// Judges a call graph in DOT by its edges. Nodes with no edge do not count.
#include "irgen/tools/mark/judge.h"

#include "irgen/tools/mark/labs/words.h"

enum { DEEPEST_GROUP = 50, MOST_EDGES = 100000, MOST_SHOWN = 4 };

typedef struct {
  Arena *arena;
  Words words;
  GPtrArray *edges;   // the two ends of each, in turn
  GHashTable *labels; // by node
  int depth;
} GraphReader;

static const char *take_name(GraphReader *reader) {
  const Word *word = words_take(&reader->words);
  size_t length = strlen(word->text);
  if (*word->text == '"' && length > 1)
    return arena_string(reader->arena, word->text + 1, length - 2);
  if (!g_ascii_isalnum(*word->text) && *word->text != '_' && !(*word->text & 0x80))
    words_fail(&reader->words, word, "the name of a node should stand here");
  return word->text;
}

// Each is NULL if it is not given.
typedef struct {
  const char *label, *direction;
} Attributes;

static Attributes read_attributes(GraphReader *reader) {
  Attributes attributes = {0};
  while (words_accept(&reader->words, "[")) {
    while (*reader->words.next->text && !g_str_equal(reader->words.next->text, "]")) {
      const Word *key = words_take(&reader->words);
      if (word_is_among(key, " label dir ") && words_accept(&reader->words, "=") &&
          *reader->words.next->text != '<')
        *(*key->text == 'l' ? &attributes.label : &attributes.direction) = take_name(reader);
    }
    words_expect(&reader->words, "]");
  }
  return attributes;
}

// An edge means what its arrowheads show. `first` is the rank of the statement's first end.
static void direct_edges(GPtrArray *ends, guint first, const char *direction) {
  for (guint i = first, count = ends->len; direction && i < count; i += 2) {
    void *tail = ends->pdata[i], *head = ends->pdata[i + 1];
    if (g_str_equal(direction, "both")) {
      g_ptr_array_add(ends, head);
      g_ptr_array_add(ends, tail);
    } else if (g_str_equal(direction, "back")) {
      ends->pdata[i] = head;
      ends->pdata[i + 1] = tail;
    }
  }
}

static void read_statements(GraphReader *reader, GPtrArray *nodes);

// An end of an edge is a node, or a group of them.
static GPtrArray *read_end(GraphReader *reader) {
  Words *words = &reader->words;
  GPtrArray *nodes = g_ptr_array_new();
  if (words_accept(words, "subgraph") && !g_str_equal(words->next->text, "{"))
    take_name(reader);
  if (words_accept(words, "{")) {
    read_statements(reader, nodes);
    return nodes;
  }
  do
    g_ptr_array_add(nodes, (char *)take_name(reader));
  while (word_is_among(words->next, " , ") && words_take(words));
  while (words_accept(words, ":"))
    take_name(reader);
  return nodes;
}

static void read_statement(GraphReader *reader, GPtrArray *nodes) {
  Words *words = &reader->words;
  if (g_str_equal(words->next[1].text, "=")) {
    words->next += 2;
    do
      words_take(words);
    while (words_accept(words, "."));
    return;
  }
  g_autoptr(GPtrArray) from = read_end(reader);
  guint first_end = reader->edges->len;
  bool is_edge = false;
  g_ptr_array_extend(nodes, from, NULL, NULL);
  for (; words_accept(words, "->"); is_edge = true) {
    GPtrArray *to = read_end(reader);
    for (guint i = 0; i < from->len * to->len && reader->edges->len < 2 * MOST_EDGES; i++) {
      g_ptr_array_add(reader->edges, from->pdata[i / to->len]);
      g_ptr_array_add(reader->edges, to->pdata[i % to->len]);
    }
    g_ptr_array_extend(nodes, to, NULL, NULL);
    g_ptr_array_unref(from);
    from = to;
  }
  if (g_str_equal(words->next->text, "--"))
    words_fail(words, words->next, "a call has a direction; write '->', in a 'digraph'");
  Attributes attributes = read_attributes(reader);
  if (reader->edges->len < 2 * MOST_EDGES)
    direct_edges(reader->edges, first_end, attributes.direction);
  if (attributes.label && !is_edge && from->len == 1)
    g_hash_table_insert(reader->labels, from->pdata[0], (char *)attributes.label);
}

static void read_statements(GraphReader *reader, GPtrArray *nodes) {
  if (++reader->depth > DEEPEST_GROUP)
    words_fail(&reader->words, reader->words.next, "this is nested too deeply");
  while (*reader->words.next->text && !g_str_equal(reader->words.next->text, "}"))
    if (!words_accept(&reader->words, ";"))
      read_statement(reader, nodes);
  words_expect(&reader->words, "}");
  reader->depth--;
}

static bool read_graph(GraphReader *reader) {
  Words *words = &reader->words;
  g_autoptr(GPtrArray) nodes = g_ptr_array_new();
  words_accept(words, "strict");
  if (g_ascii_strcasecmp(words->next->text, "digraph") == 0)
    words_take(words);
  else
    words_expect(words, "digraph");
  if (!g_str_equal(words->next->text, "{"))
    take_name(reader);
  words_expect(words, "{");
  read_statements(reader, nodes);
  return diagnostics_publish(words->diagnostics);
}

// A node is named by its label, or else by itself. Letter case and "()" do not count.
static const char *routine_named(const GraphReader *reader, const PpProgram *program,
                                 const char *node) {
  const char *label = g_hash_table_lookup(reader->labels, node);
  for (int i = !label; i < 2; i++) {
    const char *text = i ? node : label;
    g_autofree char *name = g_strstrip(g_strndup(text, strcspn(text, "(")));
    for (const PpRoutine *routine = program->routines; routine != program->main;
         routine = routine->next)
      if (g_str_equal(routine->name.text, name) ||
          (g_ascii_strcasecmp(routine->name.text, name) == 0 && !pp_find_routine(program, name)))
        return routine->name.text;
    if (g_ascii_strcasecmp(name, "main") == 0 || g_str_equal(name, "main block") ||
        g_str_equal(name, "_main"))
      return pp_find_routine(program, "main") ? "main block" : "main";
    if (g_strv_contains((const char *[]){"write", "writeln", "writechar", "read", "readln",
                                         "readchar", "length", NULL},
                        name))
      return NULL;
  }
  return node;
}

static void append_difference(GString *out, const char *verb, GHashTable *edges,
                              GHashTable *others) {
  g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(edges), (GCompareFunc)strcmp);
  int count = 0;
  for (const GList *edge = sorted; edge; edge = edge->next)
    if (!g_hash_table_contains(others, edge->data) && ++count <= MOST_SHOWN)
      g_string_append_printf(out, "%s%s%s",
                             count > 1  ? ", "
                             : out->len ? "; "
                                        : "",
                             count > 1 ? "" : verb, (char *)edge->data);
  if (count > MOST_SHOWN)
    g_string_append_printf(out, " and %d more", count - MOST_SHOWN);
}

static GHashTable *edges_of(Arena *arena, const PpProgram *program) {
  const char **names = ARENA_ARRAY(arena, const char *, (size_t)program->routine_count);
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    names[routine->index] = routine != program->main           ? routine->name.text
                            : pp_find_routine(program, "main") ? "main block"
                                                               : "main";
  GHashTable *edges = g_hash_table_new(g_str_hash, g_str_equal);
  for (int caller = 0; caller < program->routine_count; caller++)
    FOR_EACH_NODE (callee, program->calls->successors[caller])
      g_hash_table_add(edges, arena_printf(arena, "%s -> %s", names[caller], names[callee]));
  return edges;
}

// Calls of the predefined routines may be drawn or left out.
void judge_graph(Judgement *judgement) {
  Arena *arena = judgement->arena;
  const PpProgram *program = judgement->marker->reference->pp;
  g_autoptr(GPtrArray) ends = g_ptr_array_new();
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal),
                        drawn = g_hash_table_new(g_str_hash, g_str_equal);
  GraphReader reader = {arena, words_scan(arena, judgement_source(judgement), "->|--"), ends,
                        labels, 0};
  if (!read_graph(&reader)) {
    judgement_take_errors(judgement);
    return;
  }
  g_autoptr(GHashTable) real = edges_of(arena, program);
  int right = 0;
  for (guint i = 0; i < ends->len; i += 2) {
    const char *caller = routine_named(&reader, program, ends->pdata[i]),
               *callee = routine_named(&reader, program, ends->pdata[i + 1]);
    char *edge =
        callee ? arena_printf(arena, "%s -> %s", caller ? caller : (char *)ends->pdata[i], callee)
               : NULL;
    right += edge && g_hash_table_add(drawn, edge) && g_hash_table_contains(real, edge);
  }
  judgement_credit(judgement, right,
                   (int)(g_hash_table_size(real) + g_hash_table_size(drawn)) - right);
  g_autoptr(GString) difference = g_string_new("");
  int missing = (int)g_hash_table_size(real) - right;
  if (!judgement->is_practice)
    append_difference(difference, "it lacks ", real, drawn);
  else if (missing > 0)
    g_string_printf(difference, "it lacks %d call%s", missing, missing > 1 ? "s" : "");
  append_difference(difference, "there is no call ", drawn, real);
  judgement->wrong = difference->len ? arena_printf(arena, "%s", difference->str) : NULL;
}
