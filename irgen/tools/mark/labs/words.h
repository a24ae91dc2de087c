// Cuts Java and DOT into words, which is all the scanning that they need here.
#pragma once

#include "frontend/support/diagnostics.h"

typedef struct {
  const char *text; // empty at the end of the file
  Range range;
} Word;

typedef struct {
  const Word *next;
  Diagnostics *diagnostics;
} Words;

// A word is a name, a number, a quoted text, one of `operators`, or else one character. Comments
// are those of C. `operators` is a regular expression.
Words words_scan(Arena *arena, const Source *source, const char *operators);

bool words_have_failed(const Words *words);
// After an error, no word is left.
const Word *words_take(Words *words);
// `choices` stand between spaces.
bool word_is_among(const Word *word, const char *choices);
// Takes the next word if it is that one.
bool words_accept(Words *words, const char *text);
void words_expect(Words *words, const char *text);
// Only the first error is kept.
void words_fail(Words *words, const Word *word, const char *format, ...) G_GNUC_PRINTF(3, 4);
