// Checks what a student's compiler wrote for a suite of programs. The compiler itself is never run.
// A program named "12-while-sum.p" tests the feature "while". One that ppc refuses must have no
// output.
#include "irgen/tools/mark/submission.h"

#include "frontend/support/files.h"
#include "frontend/support/job.h"

#include <glib/gstdio.h>
#include <inttypes.h>

typedef struct {
  Arena *arena;
  const MarkRequest *request;
  GPtrArray *programs; // their paths
} Project;

static const char *stem_of(Arena *arena, const char *path) {
  const char *name = strrchr(path, '/') + 1;
  return arena_string(arena, name, strlen(name) - strlen(".p"));
}

// Returns NULL if the compiler wrote nothing. A shell leaves an empty file for one that refuses.
static const char *output_for(const Project *project, int index) {
  static const char *const EXTENSIONS[] = {".s", ".asm", ".mips", ".spi", ".upp", ".ll"};
  const char *folder = project->request->paths->pdata[(guint)index / project->programs->len];
  const char *stem =
      stem_of(project->arena, project->programs->pdata[(guint)index % project->programs->len]);
  for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
    const char *path = arena_printf(project->arena, "%s%s%s%s", folder,
                                    g_str_has_suffix(folder, "/") ? "" : "/", stem, EXTENSIONS[i]);
    GStatBuf facts;
    if (g_lstat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0)
      return path;
  }
  return NULL;
}

static json_t *plain_row(const Project *project, int index, const Exercise *exercise,
                         const char *wrong, const char *doubt) {
  Marker marker = {project->arena, exercise, .textbook_count = -1, .optimised_count = -1};
  Judgement judgement = judgement_new(&marker, NULL);
  if (wrong && !*wrong)
    judgement_take_errors(&judgement);
  else
    judgement.wrong = wrong;
  judgement.doubt = doubt;
  judgement_credit(&judgement, !wrong && !doubt, 1);
  json_decref(messages_take());
  const char *output = output_for(project, index);
  return judgement_row(
      &judgement, output ? output : project->programs->pdata[(guint)index % project->programs->len],
      NULL);
}

static Exercise *exercise_for(const Project *project, int index) {
  return exercise_read(project->arena,
                       project->programs->pdata[(guint)index % project->programs->len],
                       project->request->settings.target);
}

static json_t *check_program(void *context, int index) {
  const Project *project = context;
  const Exercise *exercise = exercise_for(project, index);
  const char *output = output_for(project, index), *path = exercise->reference;
  Marker *marker = marker_new(project->arena, exercise, project->request->settings);
  if (!marker) {
    json_t *errors = messages_take();
    const char *mistake = arena_printf(project->arena, "the program must be refused: %s",
                                       json_string_at(json_array_get(errors, 0), "message"));
    return plain_row(project, index, exercise, output ? mistake : NULL, NULL);
  }
  if (!output)
    return plain_row(project, index, exercise,
                     "the program is valid, but there is no output for it", NULL);
  GPtrArray *inputs = g_ptr_array_new(), *files = g_ptr_array_new();
  const char *input = arena_printf(project->arena, "%.*sin", (int)strlen(path) - 1, path);
  if (g_file_test(input, G_FILE_TEST_EXISTS))
    g_ptr_array_add(inputs, (char *)input);
  if (!marker_prepare(marker, inputs, true))
    return plain_row(project, index, exercise, NULL,
                     "ppc found no input on which this program ends well and soon");
  g_ptr_array_add(files, (char *)output);
  return submission_judge(marker, &(Submission){output, .files = files}, &(GPtrArray){0}, true);
}

static json_t *recover(void *context, int index) {
  return plain_row(context, index, exercise_for(context, index), "", NULL);
}

// A program whose name has no such form is a feature of its own.
static const char *feature_of(Arena *arena, const char *path) {
  const char *stem = stem_of(arena, path), *start = stem + strspn(stem, G_CSET_DIGITS);
  return start > stem && *start == '-' ? arena_string(arena, start + 1, strcspn(start + 1, "-"))
                                       : stem;
}

static void print_features(const Project *project, json_t *const *rows, GString *out) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  guint count = project->programs->len;
  for (guint first = 0; first < count; first++) {
    const char *feature = json_string_at(rows[first], "feature");
    if (!g_hash_table_add(seen, (char *)feature))
      continue;
    int passed = 0, total = 0;
    g_autoptr(GString) failures = g_string_new("");
    for (guint i = first; i < count; i++) {
      bool belongs = g_str_equal(json_string_at(rows[i], "feature"), feature);
      total += belongs;
      passed += belongs && row_passes(rows[i]);
      if (belongs && !row_passes(rows[i]))
        g_string_append_printf(failures, "%s%s", failures->len ? " " : "  ",
                               json_string_at(rows[i], "program"));
    }
    g_string_append_printf(out, "%-14s%-8s%2d of %d%s\n", feature,
                           passed == total ? "works"
                           : passed        ? "partly"
                                           : "fails",
                           passed, total, failures->str);
  }
}

static int64_t size_of(const char *path) {
  GStatBuf facts;
  return g_stat(path, &facts) == 0 ? facts.st_size : 0;
}

static void print_totals(const Project *project, json_t *const *rows, GString *out) {
  static const char *const KEYS[] = {"instructions", "ppc_Og", "ppc_O2"};
  int64_t sums[G_N_ELEMENTS(KEYS)] = {0};
  guint passed = 0, smallest = G_MAXUINT;
  for (guint i = 0; i < project->programs->len; i++) {
    bool is_counted = true;
    for (size_t key = 0; key < G_N_ELEMENTS(KEYS); key++)
      is_counted &= json_is_integer(json_object_get(rows[i], KEYS[key]));
    for (size_t key = 0; key < G_N_ELEMENTS(KEYS) && is_counted; key++)
      sums[key] += json_integer_value(json_object_get(rows[i], KEYS[key]));
    passed += row_passes(rows[i]);
    if (!row_passes(rows[i]) &&
        (smallest == G_MAXUINT ||
         size_of(project->programs->pdata[i]) < size_of(project->programs->pdata[smallest])))
      smallest = i;
  }
  if (smallest != G_MAXUINT) {
    g_string_append_printf(out, "\nThe smallest program that fails is %s.p: %s\n",
                           json_string_at(rows[smallest], "program"),
                           json_string_at(rows[smallest], "verdict"));
    report_feedback(rows[smallest], "    ", out);
  }
  g_string_append_printf(out, "\n%u of %u pass%s.", passed, project->programs->len,
                         passed == 1 ? "es" : "");
  if (sums[0] > 0)
    g_string_append_printf(out,
                           " They take %" PRId64 " instructions; ppc's code takes %" PRId64
                           " at -Og, and %" PRId64 " at -O2.",
                           sums[0], sums[1], sums[2]);
  g_string_append_c(out, '\n');
}

static void print_folder(const Project *project, guint number, const json_t *all, GString *out) {
  const char *folder = project->request->paths->pdata[number];
  g_autofree char *name = printable(folder, strlen(folder), "\\n");
  g_autofree json_t **rows = g_new(json_t *, project->programs->len);
  for (guint i = 0; i < project->programs->len; i++) {
    const char *path = project->programs->pdata[i], *stem = stem_of(project->arena, path),
               *feature = feature_of(project->arena, path);
    rows[i] = json_array_get(all, number * project->programs->len + i);
    json_object_update_new(rows[i], json_pack("{s:s, s:o, s:o}", "student", name, "program",
                                              json_text(stem, strlen(stem)), "feature",
                                              json_text(feature, strlen(feature))));
  }
  if (project->request->paths->len > 1)
    g_string_append_printf(out, "%s== %s\n", number ? "\n" : "", name);
  print_features(project, rows, out);
  print_totals(project, rows, out);
}

json_t *project_check(Arena *arena, const MarkRequest *request, GString *report) {
  g_autoptr(GPtrArray) programs = folder_entries(arena, request->reference, ".p");
  bool is_well = programs && machine_suits(request->settings.target) &&
                 (programs->len || complain("'%s' has no program named *.p", request->reference));
  for (guint i = 0; is_well && i < request->paths->len; i++)
    is_well =
        g_file_test(request->paths->pdata[i], G_FILE_TEST_IS_DIR) ||
        complain("a folder of programs is checked against folders of outputs, and '%s' is none",
                 (char *)request->paths->pdata[i]);
  Project project = {arena, request, programs};
  json_t *rows =
      is_well
          ? jobs_run((Batch){check_program, &project, (int)(programs->len * request->paths->len),
                             recover, request->show_progress})
          : NULL;
  for (guint i = 0; rows && i < request->paths->len; i++)
    print_folder(&project, i, rows, report);
  return rows;
}
