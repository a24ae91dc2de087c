#include <stdio.h>
#include <stdlib.h>

static int multiply(int *digits, int size, int factor) {
  int carry = 0;
  for (int i = 0; i < size; i++) {
    carry += digits[i] * factor;
    digits[i] = carry % 10000;
    carry /= 10000;
  }
  for (; carry > 0; carry /= 10000)
    digits[size++] = carry % 10000;
  return size;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int *digits = calloc(2 * (size_t)n, sizeof(int));
  digits[0] = 1;
  int size = 1, sum = 0;
  for (int i = 2; i <= n; i++)
    size = multiply(digits, size, i);
  for (int i = 0; i < size; i++)
    sum = (sum * 3 + digits[i]) % 1000003;
  printf("%d\n%d\n", size, sum);
}
