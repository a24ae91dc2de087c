// Files.
#include "frontend/support/files.h"

#include "frontend/support/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_stream(const char *path) {
  return strcmp(path, "-") == 0;
}

static bool is_ready_again(int descriptor, short event) {
  if (errno == EAGAIN && poll(&(struct pollfd){descriptor, event, 0}, 1, -1) > 0)
    return true;
  return errno == EINTR;
}

ssize_t descriptor_read(int descriptor, void *bytes, size_t capacity) {
  ssize_t count;
  while ((count = read(descriptor, bytes, capacity)) < 0 && is_ready_again(descriptor, POLLIN))
    continue;
  return count;
}

bool descriptor_write(int descriptor, const void *bytes, size_t size) {
  for (size_t sent = 0; sent < size;) {
    ssize_t count = write(descriptor, (const char *)bytes + sent, size - sent);
    if (count < 0 && !is_ready_again(descriptor, POLLOUT))
      return false;
    sent += (size_t)MAX(count, 0);
  }
  return true;
}

GBytes *file_read(const char *path, size_t limit) {
  int descriptor = is_standard_stream(path) ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  g_autoptr(GString) bytes = g_string_new("");
  ssize_t count = descriptor < 0 ? -1 : 1;
  char block[1 << 16];
  while (count > 0 && bytes->len <= limit &&
         (count = descriptor_read(descriptor, block, sizeof block)) > 0)
    g_string_append_len(bytes, block, count);
  if (count < 0)
    complain("cannot read '%s': %s", path, errno == EISDIR ? "it is a folder" : strerror(errno));
  else if (count > 0)
    complain("cannot read '%s': it is larger than the limit of %zu MB", path, limit >> 20);
  if (descriptor >= 0)
    close(descriptor);
  return count == 0 ? g_string_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

// On failure, errno says why.
static bool write_and_close(int descriptor, const char *bytes, size_t size) {
  if (descriptor < 0)
    return false;
  bool is_written = descriptor_write(descriptor, bytes, size);
  return close(descriptor) == 0 && is_written;
}

static bool replace_file(const char *path, const void *bytes, size_t size, int mode) {
  g_autofree char *resolved = realpath(path, NULL); // to write through a link, not over it
  const char *target = resolved ? resolved : path;
  if (resolved && access(target, W_OK) != 0 && errno != ETXTBSY)
    return false;
  g_autofree char *folder = g_path_get_dirname(target);
  g_autofree char *temporary = g_build_filename(folder, ".ppc-XXXXXX", NULL);
  g_auto(Deferral) deferral = interruption_defer();
  int descriptor = g_mkstemp_full(temporary, O_WRONLY, mode);
  if (write_and_close(descriptor, bytes, size) && rename(temporary, target) == 0)
    return true;
  int error = errno;
  if (descriptor >= 0)
    unlink(temporary);
  errno = error;
  return false;
}

bool file_write(const char *path, const void *bytes, size_t size, bool is_executable) {
  struct stat existing;
  if (is_standard_stream(path))
    return write_and_close(dup(STDOUT_FILENO), bytes, size) ||
           complain("cannot write to standard output: %s", strerror(errno));
  bool is_special = stat(path, &existing) == 0 && !S_ISREG(existing.st_mode);
  bool is_written = is_special ? write_and_close(open(path, O_WRONLY), bytes, size)
                               : replace_file(path, bytes, size, is_executable ? 0777 : 0666);
  return is_written || complain("cannot write '%s': %s", path, strerror(errno));
}

bool file_is_same(const char *path, const char *other_path) {
  struct stat file, other;
  return !is_standard_stream(path) && stat(path, &file) == 0 && stat(other_path, &other) == 0 &&
         S_ISREG(file.st_mode) && file.st_dev == other.st_dev && file.st_ino == other.st_ino;
}

bool path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

void descriptor_read_all(int descriptor, GString *out) {
  char block[1 << 14];
  for (ssize_t count; (count = descriptor_read(descriptor, block, sizeof block)) > 0;)
    g_string_append_len(out, block, count);
}

int descriptor_in_memory(const void *bytes, size_t size) {
  int descriptor = memfd_create("program", 0);
  if (descriptor >= 0 && descriptor_write(descriptor, bytes, size) &&
      lseek(descriptor, 0, SEEK_SET) == 0)
    return descriptor;
  complain("cannot hold a file in memory: %s", strerror(errno));
  return -1;
}

char *file_in_memory(const void *bytes, size_t size) {
  int descriptor = descriptor_in_memory(bytes, size);
  return descriptor < 0 ? NULL : g_strdup_printf("/proc/self/fd/%d", descriptor);
}

Capture capture_errors(void) {
  Capture capture = {descriptor_in_memory("", 0), dup(STDERR_FILENO)};
  if (capture.file >= 0)
    dup2(capture.file, STDERR_FILENO);
  return capture;
}

void capture_end(Capture capture, GString *out) {
  dup2(capture.earlier, STDERR_FILENO);
  lseek(capture.file, 0, SEEK_SET);
  descriptor_read_all(capture.file, out);
  close(capture.earlier);
  close(capture.file);
}

bool scratch_open(Scratch *scratch) {
  scratch->deferral = interruption_defer();
  g_autoptr(GError) error = NULL;
  scratch->path = g_dir_make_tmp("ppc-XXXXXX", &error);
  scratch->files = g_ptr_array_new_with_free_func(g_free);
  return scratch->path || complain("cannot make a temporary folder: %s", error->message);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
  (void)facts, (void)kind, (void)walk;
  return remove(path);
}

void scratch_close(Scratch *scratch) {
  enum { OPEN_FOLDERS = 8 };
  if (scratch->path)
    nftw(scratch->path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  g_clear_pointer(&scratch->path, g_free);
  g_clear_pointer(&scratch->files, g_ptr_array_unref);
  interruption_allow(&scratch->deferral);
}

const char *scratch_path(Scratch *scratch, const char *name) {
  char *path = g_build_filename(scratch->path, name, NULL);
  g_ptr_array_add(scratch->files, path);
  return path;
}

const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size) {
  const char *path = scratch_path(scratch, name);
  return file_write(path, bytes, size, false) ? path : NULL;
}

int path_compare(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *folder_entries(Arena *arena, const char *folder, const char *extension) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
  if (!entries) {
    complain("%s", error->message);
    return NULL;
  }
  GPtrArray *paths = g_ptr_array_new();
  for (const char *name; (name = g_dir_read_name(entries));)
    if (!*extension || path_has_extension(name, extension))
      g_ptr_array_add(paths, arena_printf(arena, "%s%s%s", folder,
                                          g_str_has_suffix(folder, "/") ? "" : "/", name));
  g_ptr_array_sort(paths, path_compare);
  return paths;
}

const Source *source_read(Arena *arena, const char *path, size_t limit) {
  g_autoptr(GBytes) bytes = file_read(path, limit);
  return bytes ? source_new(arena, g_str_equal(path, "-") ? "<stdin>" : path,
                            g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
               : NULL;
}
