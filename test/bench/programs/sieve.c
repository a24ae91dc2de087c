#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int count_primes(int limit) {
  bool *composite = calloc(limit + 1, sizeof(bool));
  for (int i = 2; i * i <= limit; i++)
    if (!composite[i])
      for (int j = i * i; j <= limit; j += i)
        composite[j] = true;
  int count = 0;
  for (int i = 2; i <= limit; i++)
    if (!composite[i])
      count++;
  free(composite);
  return count;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  for (; n > 1000; n -= n / 8)
    printf("%d\n", count_primes(n));
}
