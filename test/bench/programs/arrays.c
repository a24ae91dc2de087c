#include <stdio.h>
#include <stdlib.h>

static int *successor(const int *old, int count) {
  int *fresh = malloc(count * sizeof *fresh);
  fresh[0] = (old[0] + old[1]) % 1000;
  for (int k = 1; k < count; k++)
    fresh[k] = fresh[k - 1] + k;
  return fresh;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  static int *pool[1000];
  for (int i = 0; i < 1000; i++)
    pool[i] = calloc(2, sizeof(int));
  for (int i = 0; i < n; i++) {
    int *old = pool[i % 1000];
    pool[i % 1000] = successor(old, 2 + i % 7);
    free(old);
  }
  int sum = 0;
  for (int i = 0; i < 1000; i++)
    sum += pool[i][1];
  printf("%d\n", sum);
}
