#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int n;
static bool *column, *rising, *falling;

static int place(int r) {
  if (r == n)
    return 1;
  int count = 0;
  for (int c = 0; c < n; c++)
    if (!column[c] && !rising[r + c] && !falling[r - c + n]) {
      column[c] = rising[r + c] = falling[r - c + n] = true;
      count += place(r + 1);
      column[c] = rising[r + c] = falling[r - c + n] = false;
    }
  return count;
}

int main(void) {
  if (scanf("%d", &n) != 1)
    return 1;
  column = calloc(n, sizeof(bool));
  rising = calloc(2 * (size_t)n, sizeof(bool));
  falling = calloc(2 * (size_t)n, sizeof(bool));
  printf("%d\n", place(0));
}
