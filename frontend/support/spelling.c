// Suggestions by edit distance. Case is free, and swapping two neighbours is one edit.
#include "frontend/support/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_LENGTH = 64 };

static bool same_letter(char a, char b) {
  return g_ascii_tolower(a) == g_ascii_tolower(b);
}

static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int cost[MAX_LENGTH + 1][MAX_LENGTH + 1]; // between the first i of `a` and the first j of `b`
  for (int i = 0; i <= a_length; i++)
    for (int j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      int best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
      best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        best = MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  return cost[a_length][b_length];
}

Suggestion suggestion_for(const char *typed) {
  return (Suggestion){typed, NULL, (int)(strlen(typed) / 3) + 1};
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
  size_t typed_length = strlen(suggestion->typed);
  size_t length = strlen(candidate);
  if (typed_length > MAX_LENGTH || length > MAX_LENGTH)
    return;
  int distance = edit_distance(suggestion->typed, (int)typed_length, candidate, (int)length);
  // Ties go to the first in alphabetical order, whatever order the candidates come in.
  bool wins_tie = distance == suggestion->distance && suggestion->best &&
                  strcmp(candidate, suggestion->best) < 0;
  if (distance < suggestion->distance || wins_tie) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

void suggestion_consider_keys(Suggestion *suggestion, GHashTable *table) {
  GHashTableIter names;
  g_hash_table_iter_init(&names, table);
  for (void *name; g_hash_table_iter_next(&names, &name, NULL);)
    suggestion_consider(suggestion, name);
}
