#include <stdio.h>
#include <stdlib.h>

static int seed;

static int next_random(int limit) {
  seed = (seed * 1103 + 12345) % 1000003;
  return seed % limit;
}

static int **random_grid(int n, int limit) {
  int **cells = malloc(n * sizeof *cells);
  for (int i = 0; i < n; i++) {
    cells[i] = malloc(n * sizeof **cells);
    for (int j = 0; j < n; j++)
      cells[i][j] = next_random(limit);
  }
  return cells;
}

static int checksum(int n, int **cells) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sum = (sum * 3 + cells[i][j]) % 1000003;
  return sum;
}

static void shorten(int n, int **d) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (d[i][k] + d[k][j] < d[i][j])
          d[i][j] = d[i][k] + d[k][j];
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int **distance = random_grid(n, 100000);
  shorten(n, distance);
  printf("%d\n", checksum(n, distance));
}
