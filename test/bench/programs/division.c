#include <stdio.h>

static int gcd(int a, int b) {
  while (b != 0) {
    int rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

static int power(int base, int exponent, int modulus) {
  int product = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1)
      product = product * base % modulus;
    base = base * base % modulus;
  }
  return product;
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int coprime = 0, witnesses = 0;
  for (int i = 2; i <= n; i++)
    for (int j = 1; j < i; j++) {
      coprime += gcd(i, j) == 1;
      witnesses += power(j, i - 1, i) != 1;
    }
  printf("%d\n%d\n", coprime, witnesses);
}
