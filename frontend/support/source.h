// The text of a program, and places in it.
#pragma once

#include "frontend/support/arena.h"

#include <stdbool.h>

// Lines and columns count from 1; a column counts characters. Line 0 means "no place".
typedef struct {
  int offset;
  int line;
  int column;
} Position;

typedef struct {
  Position begin;
  Position end; // just past the last character
} Range;

// However the file was saved, `text` is UTF-8 with LF line ends and no byte order mark.
typedef struct {
  const char *name;
  const char *text;
  int length;
  const int *line_offsets; // of line n at index n - 1
  int line_count;
  bool is_utf16;
  bool had_mark, had_crlf, was_latin1; // as it was saved
} Source;

enum { SOURCE_MAX_BYTES = 64 << 20 };

Source *source_new(Arena *arena, const char *name, const char *bytes, size_t length);

// Gives a text the encoding and the line ends that the source was saved with. The caller frees it.
char *source_encode_like(const Source *source, const char *text);

// Returns the start of a line, and its length without the line end.
const char *source_line(const Source *source, int line, int *length);

// The start of a line as printable ASCII, for a comment or a report. The caller frees it.
char *source_quote(const Source *source, int line);

// The position after `length` bytes of `text`, which stands at `position`.
Position position_advance(Position position, const char *text, int length);

// Says why a file that failed to parse is plainly no program, or returns NULL. Only such a file is
// judged, since a comment may hold any bytes.
const char *source_problem(const Source *source);
