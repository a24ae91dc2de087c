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

static int best_value(int n, const int *weights, const int *prices, int capacity) {
  int *best = calloc(capacity + 1, sizeof(int));
  for (int i = 0; i < n; i++)
    for (int w = capacity; w >= weights[i]; w--)
      if (best[w - weights[i]] + prices[i] > best[w])
        best[w] = best[w - weights[i]] + prices[i];
  return best[capacity];
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int *weights = random_row(n, 500);
  int *prices = random_row(n, 1000);
  printf("%d\n", best_value(n, weights, prices, 20 * n));
}
