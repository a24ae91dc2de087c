// Arenas, on top of glibc's obstacks.
#include "frontend/support/arena.h"

#include <glib.h>
#include <obstack.h>
#include <stdio.h>
#include <string.h>

#define obstack_chunk_alloc g_malloc
#define obstack_chunk_free g_free

enum { CHUNK_SIZE = 64 * 1024 };

struct Arena {
  struct obstack stack;
};

Arena *arena_new(void) {
  Arena *arena = g_new(Arena, 1);
  obstack_begin(&arena->stack, CHUNK_SIZE);
  return arena;
}

void arena_free(Arena *arena) {
  obstack_free(&arena->stack, NULL);
  g_free(arena);
}

// glibc's macros align an address by subtracting a null pointer from it.
// NOLINTBEGIN(clang-analyzer-core.NullPointerArithm)
void *arena_allocate(Arena *arena, size_t size) {
  return memset(obstack_alloc(&arena->stack, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  return size ? obstack_copy(&arena->stack, bytes, size) : NULL;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
  return obstack_copy0(&arena->stack, text, length);
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
  obstack_vprintf(&arena->stack, format, arguments);
  obstack_1grow(&arena->stack, '\0');
  return obstack_finish(&arena->stack);
}
// NOLINTEND(clang-analyzer-core.NullPointerArithm)

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vprintf(arena, format, arguments);
  va_end(arguments);
  return text;
}
