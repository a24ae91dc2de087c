// Reading and writing files. "-" is standard input or output. Each function that fails has
// complained already.
#pragma once

#include "frontend/support/interruption.h"
#include "frontend/support/source.h"

#include <sys/types.h>

// These wait even on a descriptor that is set not to block. They do not complain.
ssize_t descriptor_read(int descriptor, void *bytes, size_t capacity);
bool descriptor_write(int descriptor, const void *bytes, size_t size);
void descriptor_read_all(int descriptor, GString *out);

// Refuses more than `limit` bytes.
GBytes *file_read(const char *path, size_t limit);
const Source *source_read(Arena *arena, const char *path, size_t limit);

// A regular file is replaced in one step, so a failure leaves the earlier one whole.
bool file_write(const char *path, const void *bytes, size_t size, bool is_executable);

// The paths of the folder's entries with that extension, or of all for "", in order.
GPtrArray *folder_entries(Arena *arena, const char *folder, const char *extension);

// For sorting a GPtrArray of paths.
int path_compare(const void *left, const void *right);
bool file_is_same(const char *path, const char *other_path);
// In either letter case. `extension` has its dot.
bool path_has_extension(const char *path, const char *extension);

// Returns a descriptor from which the bytes can be read, or -1.
int descriptor_in_memory(const void *bytes, size_t size);
// Returns a path under which ppc and its children can open the bytes, or NULL. No file is left.
char *file_in_memory(const void *bytes, size_t size);

// Keeps what a library writes on standard error.
typedef struct {
  int file, earlier;
} Capture;
Capture capture_errors(void);
void capture_end(Capture capture, GString *out);

// A private folder for the files that other programs must read or write.
typedef struct {
  char *path;
  GPtrArray *files;
  Deferral deferral;
} Scratch;

bool scratch_open(Scratch *scratch);
// Removes the folder and all in it.
void scratch_close(Scratch *scratch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scratch, scratch_close)

// Returns the path for a file in the folder.
const char *scratch_path(Scratch *scratch, const char *name);
// Returns the path of the new file, or NULL.
const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size);
