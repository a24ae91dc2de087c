// What must be known of a file of assembly before it is read in earnest. The process that reads it
// can open nothing, so the files that it may include are gathered first.
#include "irgen/tools/machine/assembler/image.h"

#include "frontend/support/files.h"

#include <stdlib.h>

enum { MOST_NEIGHBOURS = 64 };

bool path_is_assembly(const char *path) {
  return path_has_extension(path, ".s") || path_has_extension(path, ".asm") ||
         path_has_extension(path, ".mips") || path_has_extension(path, ".spi");
}

// Neither `..` nor a symbolic link leads out of the folder.
GBytes *neighbour_read(void *path, const char *name) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *wanted = g_build_filename(folder, name, NULL);
  g_autofree char *real_folder = realpath(folder, NULL), *real = realpath(wanted, NULL);
  bool is_beside = real && real_folder && !g_path_is_absolute(name) &&
                   g_str_has_prefix(real, real_folder) &&
                   (real[strlen(real_folder)] == '/' || strcmp(real_folder, "/") == 0);
  return is_beside && g_file_test(real, G_FILE_TEST_IS_REGULAR) ? file_read(real, LARGEST_ASSEMBLY)
                                                                : NULL;
}

typedef struct {
  NeighbourReader read;
  void *context;
  json_t *found;
  Arena *arena;
  size_t size;
} Search;

static void search_text(Search *search, const char *text) {
  for (const char *at = text; (at = strcasestr(at, ".include"));) {
    at += strlen(".include");
    at += strspn(at, " \t");
    if (*at != '"' || json_object_size(search->found) == MOST_NEIGHBOURS)
      continue;
    char *name = arena_string(search->arena, at + 1, strcspn(at + 1, "\"\n"));
    g_autoptr(GBytes) bytes =
        json_object_get(search->found, name) ? NULL : search->read(search->context, name);
    search->size += bytes ? g_bytes_get_size(bytes) : 0;
    if (!bytes || search->size > LARGEST_ASSEMBLY)
      continue;
    const Source *source =
        source_new(search->arena, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    json_object_set_new(search->found, name, json_text(source->text, (size_t)source->length));
    search_text(search, source->text);
  }
}

json_t *neighbours_gather(const Source *source, NeighbourReader read, void *context) {
  Search search = {read, context, json_object(), arena_new(), 0};
  search_text(&search, source->text);
  arena_free(search.arena);
  return search.found;
}

static bool has_code_like(const Source *source, const char *pattern) {
  g_autofree char *outside_comments = g_strconcat("^[^#\"\\n]*(", pattern, ")", NULL);
  return g_regex_match_simple(outside_comments, source->text,
                              G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

const Target *assembly_evident_target(const Source *source) {
  if (has_code_like(source, "\\$([vatsk]\\d|sp|ra|zero)\\b"))
    return target_find("mips");
  if (has_code_like(source, "\\br([a-d]x|[sd]i|[sbi]p)\\b"))
    return target_find("x86-64");
  return has_code_like(source, "\\be[sb]p\\b") ? target_find("x86") : NULL;
}

const Target *assembly_guess_target(const Source *source) {
  const Target *evident = assembly_evident_target(source);
  if (evident)
    return evident;
  return target_find(has_code_like(source, "\\be([a-d]x|[sd]i)\\b|\\bret[lq]?\\b") ? "x86"
                                                                                   : "mips");
}
