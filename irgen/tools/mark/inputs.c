// Chooses the inputs, by running the reference on them and watching which way its tests go.
#include "irgen/tools/mark/grader.h"

#include "frontend/pp/interpret.h"
#include "frontend/support/files.h"
#include "frontend/support/messages.h"

enum { CANDIDATE_COUNT = 400, WANTED_COUNT = 12, MOST_VALUES = 200, MOST_UNREACHED_SHOWN = 10 };
enum { MOST_GENERATED_STEPS = 20000, MOST_GIVEN_STEPS = 2000000, MOST_OUTPUT = 1 << 20 };

// The values of a generated input come from one of these ranges.
static const int32_t RANGES[][2] = {{0, 1},  {0, 5},      {-3, 3},   {1, 9},  {-20, -1},
                                    {5, 20}, {-100, 100}, {20, 200}, {0, 12}, {-100000, 100000}};

typedef struct {
  Trial *trial;
  GRand *random; // NULL if the input is given
  const int32_t *range;
  int values_left;
  bool has_words;
  size_t consumed;
  int64_t most_steps;
} Session;

// A value is made only when the program asks, so the input holds nothing that it does not read.
// Each has a line to itself, which a simulator's system call needs.
static void generate_line(Session *session) {
  GString *input = session->trial->input;
  if (session->values_left-- <= 0)
    return;
  int32_t value = g_rand_int_range(session->random, session->range[0], session->range[1] + 1);
  if (session->has_words && g_rand_int_range(session->random, 0, 4) > 0)
    for (int length = ABS(value) % 20; length > 0; length--)
      g_string_append_c(input, "aabeez AZ09.("[g_rand_int_range(session->random, 0, 13)]);
  else
    g_string_append_printf(input, "%d",
                           input->len && g_rand_int_range(session->random, 0, 12) == 0 ? 0 : value);
  g_string_append_c(input, '\n');
}

static size_t read_input(void *context, char *bytes, size_t capacity) {
  Session *session = context;
  const GString *input = session->trial->input;
  if (session->random && session->consumed == input->len)
    generate_line(session);
  size_t count = MIN(capacity, input->len - session->consumed);
  memcpy(bytes, input->str + session->consumed, count);
  session->consumed += count;
  return count;
}

static void write_output(void *context, const char *bytes, size_t count) {
  g_string_append_len(((Session *)context)->trial->expected, bytes, (gssize)count);
}

static void ignore_error(void *context, const char *bytes, size_t count) {
  (void)context, (void)bytes, (void)count;
}

// A branch is a statement's address, plus 1 for the way that its test holds.
static bool watch(void *context, const PpStmt *stmt, bool holds) {
  Session *session = context;
  g_hash_table_add(session->trial->reached, (char *)stmt + holds);
  return ++session->trial->steps <= session->most_steps &&
         session->trial->expected->len <= MOST_OUTPUT;
}

void trial_free(void *pointer) {
  Trial *trial = pointer;
  g_free(trial->name);
  g_string_free(trial->input, true);
  g_string_free(trial->expected, true);
  g_hash_table_unref(trial->reached);
  g_free(trial);
}

// Returns NULL if the reference fails or takes too long.
static Trial *try_input(const Grader *grader, Session session, GString *input) {
  Trial *trial = session.trial = g_new(Trial, 1);
  *trial = (Trial){NULL, input, g_string_new(""), 0, g_hash_table_new(NULL, NULL)};
  PpcConsole console = {read_input, write_output, ignore_error, &session};
  if (pp_interpret(grader->reference->pp, &console, watch) == 0)
    return trial;
  trial_free(trial);
  return NULL;
}

static int64_t magnitude(const GString *input) {
  int64_t sum = 0;
  for (const char *at = input->str; at; at = strchr(at + 1, '\n') ? strchr(at + 1, '\n') : NULL) {
    int64_t value = CLAMP(g_ascii_strtoll(at, NULL, 10), INT32_MIN, INT32_MAX);
    sum += ABS(value);
    if (!*at)
      break;
  }
  return sum;
}

static int compare_sizes(const void *left, const void *right) {
  const GString *a = (*(Trial *const *)left)->input, *b = (*(Trial *const *)right)->input;
  if (a->len != b->len)
    return a->len < b->len ? -1 : 1;
  return magnitude(a) != magnitude(b) ? (magnitude(a) < magnitude(b) ? -1 : 1)
                                      : strcmp(a->str, b->str);
}

static bool reaches_more(const Trial *trial, GHashTable *reached) {
  guint before = g_hash_table_size(reached);
  GHashTableIter branches;
  g_hash_table_iter_init(&branches, trial->reached);
  for (void *branch; g_hash_table_iter_next(&branches, &branch, NULL);)
    g_hash_table_add(reached, branch);
  return g_hash_table_size(reached) > before;
}

// The first candidates come from each range in turn. Of the rest, only those that reach more stay.
static void generate_trials(Grader *grader) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
  for (guint seed = 0; seed < CANDIDATE_COUNT; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    bool has_words = grader->reads_characters && seed % 3 > 0;
    Session session = {.random = random,
                       RANGES[seed % G_N_ELEMENTS(RANGES)],
                       has_words ? (int)seed % 7 : MOST_VALUES,
                       has_words,
                       .most_steps = MOST_GENERATED_STEPS};
    Trial *trial = try_input(grader, session, g_string_new(""));
    if (trial && g_hash_table_add(seen, g_strdup(trial->input->str)) &&
        (reaches_more(trial, reached) || grader->trials->len < WANTED_COUNT))
      g_ptr_array_add(grader->trials, trial);
    else if (trial)
      trial_free(trial);
  }
}

static bool read_trials(Grader *grader, const char *folder) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
  if (!entries)
    return complain("%s", error->message);
  for (const char *name; (name = g_dir_read_name(entries));) {
    if (!path_has_extension(name, ".in"))
      continue;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = file_read(path, SOURCE_MAX_BYTES);
    if (!bytes)
      return false;
    GString *input =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    Trial *trial = try_input(grader, (Session){.most_steps = MOST_GIVEN_STEPS}, input);
    grader->dropped_count += !trial;
    if (trial) {
      trial->name = g_strdup(name);
      g_ptr_array_add(grader->trials, trial);
    }
  }
  return true;
}

bool grader_find_trials(Grader *grader, const char *folder) {
  grader->reads_characters = grader->reference->pp->reads_characters;
  if (folder && !read_trials(grader, folder))
    return false;
  if (!folder)
    generate_trials(grader);
  g_ptr_array_sort(grader->trials, compare_sizes);
  if (grader->trials->len > 0)
    return true;
  if (folder && grader->dropped_count == 0)
    return complain("there is no verdict: '%s' has no file named *.in", folder);
  return complain("there is no verdict: the reference fails or runs too long on every input%s",
                  folder ? "" : " that ppc tried; give your own with -inputs");
}

static void note_unless_reached(GHashTable *reached, const PpStmt *stmt, bool holds,
                                const char *what, GPtrArray *unreached) {
  if (!g_hash_table_contains(reached, (const char *)stmt + holds))
    g_ptr_array_add(unreached, g_strdup_printf("line %d: %s", stmt->range.begin.line, what));
}

// Nothing is said of what lies inside a part that was not reached.
static void find_unreached(GHashTable *reached, const PpStmt *stmt, GPtrArray *unreached) {
  if (stmt->kind == PP_BLOCK)
    for (const PpStmt *inner = stmt->block.statements; inner; inner = inner->next)
      find_unreached(reached, inner, unreached);
  if (stmt->kind == PP_BLOCK || stmt->kind == PP_ASSIGN || stmt->kind == PP_CALL_STATEMENT)
    return;
  if (stmt->kind == PP_REPEAT) {
    note_unless_reached(reached, stmt, false, "the loop never repeats", unreached);
    find_unreached(reached, stmt->loop.body, unreached);
    return;
  }
  bool is_if = stmt->kind == PP_IF;
  note_unless_reached(reached, stmt, true,
                      is_if ? "the test is never true" : "the loop's body never runs", unreached);
  if (g_hash_table_contains(reached, (const char *)stmt + true))
    find_unreached(reached,
                   is_if                  ? stmt->branch.then
                   : stmt->kind == PP_FOR ? stmt->count.body
                                          : stmt->loop.body,
                   unreached);
  if (is_if)
    note_unless_reached(reached, stmt, false, "the test is never false", unreached);
  if (is_if && stmt->branch.otherwise && g_hash_table_contains(reached, stmt))
    find_unreached(reached, stmt->branch.otherwise, unreached);
}

void grader_describe_trials(const Grader *grader, GString *out) {
  g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) unreached = g_ptr_array_new_with_free_func(g_free);
  guint count = grader->trials->len;
  for (guint i = 0; i < count; i++)
    reaches_more(grader->trials->pdata[i], reached);
  const PpProgram *program = grader->reference->pp;
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    if (routine == program->main || g_hash_table_contains(reached, (char *)routine->body + true))
      find_unreached(reached, routine->body, unreached);
    else
      g_ptr_array_add(unreached,
                      g_strdup_printf("line %d: '%s' is never called",
                                      routine->name.range.begin.line, routine->name.text));
  g_string_append_printf(out, "%u %sinput%s", count,
                         ((const Trial *)grader->trials->pdata[0])->name ? "" : "generated ",
                         count == 1 ? " was used" : "s were used");
  if (grader->dropped_count)
    g_string_append_printf(out, "; %d more make the reference fail or run too long",
                           grader->dropped_count);
  g_string_append(out, unreached->len ? ". Left unreached in the reference:\n"
                                      : ". Every branch of the reference is reached.\n");
  for (guint i = 0; i < MIN(unreached->len, MOST_UNREACHED_SHOWN); i++)
    g_string_append_printf(out, "  %s\n", (char *)unreached->pdata[i]);
  if (unreached->len > MOST_UNREACHED_SHOWN)
    g_string_append_printf(out, "  and %u more\n", unreached->len - MOST_UNREACHED_SHOWN);
}
