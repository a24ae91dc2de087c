#include <stdio.h>
#include <stdlib.h>

static int seed;

static int next_random(int limit) {
  seed = (seed * 1103 + 12345) % 1000003;
  return seed % limit;
}

static int *random_row(int count, int limit) {
  int *values = malloc(count * sizeof *values);
  for (int i = 0; i < count; i++)
    values[i] = next_random(limit);
  return values;
}

static int longest(int n, const int *a, const int *b) {
  int *previous = calloc(n + 1, sizeof(int));
  int *current = calloc(n + 1, sizeof(int));
  for (int i = 1; i <= n; i++) {
    for (int j = 1; j <= n; j++)
      if (a[i - 1] == b[j - 1])
        current[j] = previous[j - 1] + 1;
      else if (previous[j] > current[j - 1])
        current[j] = previous[j];
      else
        current[j] = current[j - 1];
    int *swap = previous;
    previous = current;
    current = swap;
  }
  return previous[n];
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int *first = random_row(n, 4);
  int *second = random_row(n, 4);
  printf("%d\n", longest(n, first, second));
}
