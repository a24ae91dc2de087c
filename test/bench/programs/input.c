#include <stdio.h>

int main(void) {
  int n;
  if (scanf("%d", &n) != 1)
    return 1;
  int greatest = 0, sum = 0;
  for (int i = 0, value; i < n && scanf("%d", &value) == 1; i++) {
    if (value > greatest)
      greatest = value;
    sum += value % 100;
  }
  printf("%d\n%d\n", greatest, sum);
}
