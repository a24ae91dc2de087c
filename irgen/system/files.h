// Reading and writing files. "-" is standard input or output. Each function that fails has
// complained already.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Refuses more than `limit` bytes.
GBytes *file_read(const char *path, size_t limit);

// A regular file is replaced in one step, so a failure leaves the earlier one whole.
bool file_write(const char *path, const void *bytes, size_t size, bool is_executable);

bool file_is_same(const char *path, const char *other_path);

// A private folder for the files that other programs must read or write.
typedef struct {
  char *path;
  GPtrArray *files;
} Scratch;

bool scratch_open(Scratch *scratch);
// Removes the folder and its files.
void scratch_close(Scratch *scratch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scratch, scratch_close)

// Returns the path for a file in the folder.
const char *scratch_path(Scratch *scratch, const char *name);
// Returns the path of the new file, or NULL.
const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size);
