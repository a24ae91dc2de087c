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

static void multiply(int n, int **a, int **b, int **c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int **a = random_grid(n, 100);
  int **b = random_grid(n, 100);
  int **c = random_grid(n, 1);
  multiply(n, a, b, c);
  printf("%d\n", checksum(n, c));
}
