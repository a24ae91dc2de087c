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

static void sort(int *a, int n) {
  for (int i = 0; i < n - 1; i++) {
    int least = i;
    for (int j = i + 1; j < n; j++)
      if (a[j] < a[least])
        least = j;
    int swap = a[i];
    a[i] = a[least];
    a[least] = swap;
  }
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int *a = random_row(n, 1000000);
  sort(a, n);
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum = (sum * 3 + a[i]) % 1000003;
  printf("%d\n", sum);
}
