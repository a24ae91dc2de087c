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

static void blur(int n, int **a, int **b) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      b[i][j] = (a[i - 1][j - 1] + a[i - 1][j] + a[i - 1][j + 1] + a[i][j - 1] + a[i][j] +
                 a[i][j + 1] + a[i + 1][j - 1] + a[i + 1][j] + a[i + 1][j + 1]) /
                9;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int **image = random_grid(n, 65536);
  int **other = random_grid(n, 65536);
  for (int round = 0; round < n; round++) {
    blur(n, image, other);
    blur(n, other, image);
  }
  printf("%d\n", checksum(n, image));
}
