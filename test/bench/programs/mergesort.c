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

static void merge(int *a, int *spare, int low, int middle, int high) {
  int i = low, j = middle, k = low;
  while (i < middle && j < high)
    if (a[i] <= a[j])
      spare[k++] = a[i++];
    else
      spare[k++] = a[j++];
  while (i < middle)
    spare[k++] = a[i++];
  for (i = low; i < k; i++)
    a[i] = spare[i];
}

static void sort(int *a, int *spare, int low, int high) {
  if (high - low <= 1)
    return;
  int middle = (low + high) / 2;
  sort(a, spare, low, middle);
  sort(a, spare, middle, high);
  merge(a, spare, low, middle, high);
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int *a = random_row(n, 1000000);
  sort(a, malloc(n * sizeof(int)), 0, n);
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum = (sum * 3 + a[i]) % 1000003;
  printf("%d\n", sum);
}
