// The examples and the exercises that the page offers. They are read once, as the server starts.
#include "irgen/tools/serve/parts.h"

#include "frontend/support/files.h"
#include "irgen/tools/mark/mark.h"

#define EXTENSION ".exercise"

Settings default_settings(void) {
  return (Settings){
      .target = target_find("mips"), .has_runtime = true, .has_checks = true, .folds = true};
}

// examples.ini names them, in their order, and gives each an input.
static json_t *read_examples(const char *folder) {
  g_autoptr(GKeyFile) list = g_key_file_new();
  g_autoptr(GError) error = NULL;
  g_autofree char *list_path = g_build_filename(folder, "examples.ini", NULL);
  if (!g_key_file_load_from_file(list, list_path, 0, &error)) {
    complain("cannot read '%s': %s", list_path, error->message);
    return NULL;
  }
  json_auto_t *examples = json_array();
  g_auto(GStrv) names = g_key_file_get_groups(list, NULL);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_build_filename(folder, *name, NULL),
                    *input = g_key_file_get_string(list, *name, "input", NULL);
    g_autoptr(GBytes) text = file_read(path, LARGEST_SOURCE);
    if (!text)
      return NULL;
    json_array_append_new(examples,
                          json_pack("{s:s, s:o, s:s}", "name", *name, "source",
                                    json_text(g_bytes_get_data(text, NULL), g_bytes_get_size(text)),
                                    "input", input ? input : ""));
  }
  return json_incref(examples);
}

static json_t *describe_exercise(void *paths, int index) {
  const char *path = ((const GPtrArray *)paths)->pdata[index];
  json_t *exercise = mark_describe(path, default_settings());
  char *name = g_filename_display_basename(path);
  *strrchr(name, '.') = '\0';
  json_object_set_new(exercise, "name", json_string(name));
  json_object_set_new(exercise, "path", json_string_nocheck(path));
  return exercise;
}

static json_t *try_exercise(void *paths, int index) {
  return mark_model(((const GPtrArray *)paths)->pdata[index], default_settings())
             ? describe_exercise(paths, index)
             : NULL;
}

static json_t *leave_out(void *paths, int index) {
  caution("the exercise '%s' is left out", (const char *)((const GPtrArray *)paths)->pdata[index]);
  return json_null();
}

static json_t *read_exercises(const char *folder, Task read) {
  Arena *arena = arena_new();
  g_autoptr(GPtrArray) paths = folder_entries(arena, folder, EXTENSION);
  for (guint i = paths ? paths->len : 0; i-- > 0;)
    if (!g_utf8_validate(paths->pdata[i], -1, NULL))
      caution("an exercise is left out, since its path is not UTF-8: '%s'",
              (const char *)g_ptr_array_remove_index(paths, i));
  json_t *exercises =
      paths ? jobs_run((Batch){read, paths, (int)paths->len, .recover = leave_out}) : NULL;
  for (size_t i = json_array_size(exercises); i-- > 0;)
    if (json_is_null(json_array_get(exercises, i)))
      json_array_remove(exercises, i);
  if (exercises && paths->len == 0)
    caution("'%s' has no file named *" EXTENSION, folder);
  arena_free(arena);
  return exercises;
}

// Trying an exercise takes a moment, and the suite has tried ppc's own.
json_t *library_read(const char *examples_folder, const char *exercises_folder) {
  g_autofree char *own = g_build_filename(examples_folder, "exercises", NULL);
  return json_pack("{s:o, s:o}", "examples", read_examples(examples_folder), "exercises",
                   exercises_folder ? read_exercises(exercises_folder, try_exercise)
                                    : read_exercises(own, describe_exercise));
}

void library_write(const json_t *library, GString *out) {
  json_auto_t *shown = json_deep_copy(library);
  size_t index;
  json_t *exercise;
  json_array_foreach (json_object_get(shown, "exercises"), index, exercise)
    json_object_del(exercise, "path");
  g_autofree char *text = json_dumps(shown, JSON_COMPACT);
  g_string_append(out, text);
}

// With its extension, or without.
const char *library_exercise_path(const json_t *library, const char *name) {
  size_t index;
  const json_t *exercise;
  json_array_foreach (json_object_get(library, "exercises"), index, exercise) {
    g_autofree char *whole = g_strconcat(json_string_at(exercise, "name"), EXTENSION, NULL);
    if (g_str_equal(name, whole) || g_str_equal(name, json_string_at(exercise, "name")))
      return json_string_at(exercise, "path");
  }
  return NULL;
}
