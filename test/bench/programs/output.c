#include <stdio.h>

static int seed;

static int next_random(int limit) {
  seed = (seed * 1103 + 12345) % 1000003;
  return seed % limit;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  for (int i = 0; i < n; i++)
    printf("%d\n", next_random(1000000) - 100000);
}
