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

static void sift(int *a, int parent, int size) {
  int value = a[parent];
  while (2 * parent + 1 < size) {
    int child = 2 * parent + 1;
    if (child + 1 < size && a[child + 1] > a[child])
      child++;
    if (a[child] <= value)
      break;
    a[parent] = a[child];
    parent = child;
  }
  a[parent] = value;
}

static void sort(int *a, int n) {
  for (int i = n / 2; i >= 0; i--)
    sift(a, i, n);
  for (int i = n - 1; i > 0; i--) {
    int swap = a[0];
    a[0] = a[i];
    a[i] = swap;
    sift(a, 0, i);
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
