// Puts a file's bytes in the executable, so that ppc needs no file of its own at run time.
#pragma once

#include <stddef.h>

// A zero byte follows the contents, at `end`.
typedef struct {
  const char *start, *end;
} EmbeddedFile;

// Defines the EmbeddedFile `name`.
#define EMBED_FILE(name, path)                                                                     \
  __asm__(".pushsection .rodata\n.balign 16\n" #name "_start: .incbin \"" path "\"\n" #name        \
          "_end: .byte 0\n.popsection");                                                           \
  extern const char name##_start[], name##_end[];                                                  \
  static const EmbeddedFile name = {name##_start, name##_end}

static inline size_t embedded_size(const EmbeddedFile *file) {
  return (size_t)(file->end - file->start);
}
