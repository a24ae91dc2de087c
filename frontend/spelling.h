// Finds the word that a misspelt one was meant to be.
#pragma once

typedef struct {
  const char *typed;
  const char *best; // NULL until a candidate is close enough
  int distance;     // of `best`, or the least that is too far
} Suggestion;

Suggestion suggestion_for(const char *typed);
void suggestion_consider(Suggestion *suggestion, const char *candidate);
