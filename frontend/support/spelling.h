// Finds the word that a misspelt one was meant to be.
#pragma once

#include <glib.h>

typedef struct {
  const char *typed;
  const char *best; // NULL until a candidate is close enough
  int distance;     // of `best`, or the least that is too far
} Suggestion;

Suggestion suggestion_for(const char *typed);
void suggestion_consider(Suggestion *suggestion, const char *candidate);
void suggestion_consider_keys(Suggestion *suggestion, GHashTable *table);
