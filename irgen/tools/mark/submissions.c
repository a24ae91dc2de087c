// Sorts files into submissions. Moodle names each "Full Name_123456_assignsubmission_file", and
// either makes that a folder or joins the file's name on.
#include "irgen/tools/mark/submission.h"

#include "frontend/support/files.h"

#include <unzip.h>

enum { DEEPEST_FOLDER = 8, MOST_FILES = 200, LONGEST_NAME = 1024 };

typedef struct {
  Arena *arena;
  const MarkRequest *request;
  const Exercise *exercise;
  GPtrArray *submissions;
  GHashTable *by_key;
  GRegex *moodle;
} Finder;

// What a Mac or an editor leaves beside the files.
static bool is_litter(const char *path) {
  return *path == '.' || strstr(path, "/.") || strstr(path, "__MACOSX") ||
         g_str_has_suffix(path, "~");
}

static Submission *submission_for(const Finder *finder, const char *key, Submission fresh) {
  Submission *submission = g_hash_table_lookup(finder->by_key, key);
  if (submission)
    return submission;
  fresh.files = g_ptr_array_new();
  submission = arena_copy(finder->arena, &fresh, sizeof fresh);
  g_hash_table_insert(finder->by_key, (char *)key, submission);
  g_ptr_array_add(finder->submissions, submission);
  return submission;
}

// `inner` is the path within the folder or the zip. `file` is NULL for a folder.
static void add_entry(const Finder *finder, const char *root, bool is_zip, const char *inner,
                      const char *file) {
  Arena *arena = finder->arena;
  g_autoptr(GMatchInfo) match = NULL;
  size_t length = strcspn(inner, "/");
  Submission fresh = {.zip = is_zip ? root : NULL};
  if (g_regex_match(finder->moodle, inner, 0, &match)) {
    g_autofree char *student = g_match_info_fetch(match, 1),
                    *identifier = g_match_info_fetch(match, 2),
                    *whole = g_match_info_fetch(match, 0);
    fresh.student = arena_printf(arena, "%s", student);
    fresh.identifier = arena_printf(arena, "%s", identifier);
    length = (size_t)(strstr(inner, whole) - inner) + strlen(whole);
    length += strcspn(inner + length, "/");
  } else {
    const char *dot = inner[length] || !file ? NULL : strrchr(inner, '.');
    fresh.student = arena_string(arena, inner, dot ? (size_t)(dot - inner) : length);
  }
  fresh.name = arena_printf(arena, "%s%s%.*s", root, g_str_has_suffix(root, "/") ? "" : "/",
                            (int)length, inner);
  Submission *submission = submission_for(
      finder,
      arena_printf(arena, "%s/%s", root, fresh.identifier ? fresh.identifier : fresh.student),
      fresh);
  if (file && submission->files->len < MOST_FILES)
    g_ptr_array_add(submission->files, (char *)file);
}

static bool is_teachers(const Finder *finder, const char *path) {
  const MarkRequest *request = finder->request;
  return exercise_has_file(finder->exercise, path) || file_is_same(path, request->reference) ||
         (request->worksheet && file_is_same(path, request->worksheet)) ||
         (request->output && file_is_same(path, request->output));
}

// A symbolic link could lead to anything of the teacher's, so none is followed.
static bool add_folder(const Finder *finder, const char *root, const char *folder, int depth) {
  g_autoptr(GPtrArray) paths = folder_entries(finder->arena, folder, "");
  for (guint i = 0; paths && i < paths->len; i++) {
    const char *path = paths->pdata[i], *inner = path + strlen(root) + !g_str_has_suffix(root, "/");
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK),
         is_folder = !is_link && g_file_test(path, G_FILE_TEST_IS_DIR);
    if (is_litter(inner) || (!is_link && is_teachers(finder, path)))
      continue;
    add_entry(finder, root, false, inner, is_folder || is_link ? NULL : path);
    if (is_folder && depth < DEEPEST_FOLDER && !add_folder(finder, root, path, depth + 1))
      json_decref(messages_take());
  }
  return paths;
}

static GPtrArray *zip_entries(Arena *arena, const char *path) {
  unzFile zip = unzOpen64(path);
  if (!zip) {
    complain("cannot read '%s' as a zip", path);
    return NULL;
  }
  GPtrArray *names = g_ptr_array_new();
  for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
    char name[LONGEST_NAME + 1] = "";
    unzGetCurrentFileInfo64(zip, NULL, name, LONGEST_NAME, NULL, 0, NULL, 0);
    if (!is_litter(name))
      g_ptr_array_add(names, arena_printf(arena, "%s", name));
  }
  unzClose(zip);
  g_ptr_array_sort(names, path_compare);
  return names;
}

// A zip of a folder has that folder's name before every entry.
static bool add_zip(const Finder *finder, const char *path) {
  g_autoptr(GPtrArray) names = zip_entries(finder->arena, path);
  const char *first = names && names->len ? names->pdata[0] : "";
  size_t shared = strchr(first, '/') ? strcspn(first, "/") + 1 : 0;
  g_autofree char *wrapper = g_strndup(first, shared);
  for (guint i = 0; names && i < names->len; i++)
    shared = g_str_has_prefix(names->pdata[i], wrapper) &&
                     !g_regex_match(finder->moodle, wrapper, 0, NULL)
                 ? shared
                 : 0;
  for (guint i = 0; names && i < names->len; i++) {
    const char *name = names->pdata[i];
    if (name[shared])
      add_entry(finder, path, true, name + shared, g_str_has_suffix(name, "/") ? NULL : name);
  }
  return names;
}

static void free_submission(void *submission) {
  g_ptr_array_unref(((Submission *)submission)->files);
}

// A folder that only holds Moodle's folders is no student's.
static void drop_wrappers(GPtrArray *submissions) {
  for (guint i = submissions->len; i-- > 1;) {
    const Submission *outer = submissions->pdata[i - 1], *inner = submissions->pdata[i];
    if (outer->files->len == 0 && !outer->identifier && inner->identifier &&
        g_str_has_prefix(inner->name, outer->name) && inner->name[strlen(outer->name)] == '/')
      g_ptr_array_remove_index(submissions, i - 1);
  }
}

GPtrArray *submissions_find(Arena *arena, const MarkRequest *request, const Exercise *exercise) {
  g_autoptr(GPtrArray) submissions = g_ptr_array_new_with_free_func(free_submission);
  g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GRegex) moodle = g_regex_new("([^/]*)_(\\d+)_assignsubmission_", G_REGEX_RAW, 0, NULL);
  Finder finder = {arena, request, exercise, submissions, by_key, moodle};
  for (guint i = 0; i < request->paths->len; i++) {
    const char *path = request->paths->pdata[i];
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!is_folder && !path_has_extension(path, ".zip"))
      g_ptr_array_add(
          submission_for(&finder, arena_printf(arena, "%u", i), (Submission){.name = path})->files,
          (char *)path);
    else if (!(is_folder ? add_folder(&finder, path, path, 0) : add_zip(&finder, path)))
      return NULL;
  }
  drop_wrappers(submissions);
  if (submissions->len == 0)
    complain("there is no submission in '%s'", (char *)request->paths->pdata[0]);
  return submissions->len ? g_steal_pointer(&submissions) : NULL;
}

// What the zip says of an entry's size is not trusted.
static GBytes *read_from_zip(const char *path, const char *name) {
  unzFile zip = unzOpen64(path);
  g_autoptr(GByteArray) bytes = g_byte_array_sized_new(1);
  guint8 block[1 << 16];
  int count =
      zip && unzLocateFile(zip, name, 1) == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK ? 1 : -1;
  while (count > 0 && bytes->len <= LARGEST_ASSEMBLY &&
         (count = unzReadCurrentFile(zip, block, sizeof block)) > 0)
    g_byte_array_append(bytes, block, (guint)count);
  count = count == 0 && unzCloseCurrentFile(zip) != UNZ_OK ? -1 : count;
  g_clear_pointer(&zip, unzClose);
  if (count != 0)
    complain(count < 0 ? "cannot read '%s': it is damaged in the zip"
                       : "cannot read '%s': it is larger than the limit of 4 MB",
             name);
  return count == 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

GBytes *submission_read(const Submission *submission, const char *file) {
  if (submission->text)
    return g_bytes_ref(submission->text);
  if (submission->zip)
    return read_from_zip(submission->zip, file);
  bool is_special =
      g_file_test(file, G_FILE_TEST_EXISTS) && !g_file_test(file, G_FILE_TEST_IS_REGULAR);
  return !is_special || complain("cannot read '%s': it is no ordinary file", file)
             ? file_read(file, LARGEST_ASSEMBLY)
             : NULL;
}
