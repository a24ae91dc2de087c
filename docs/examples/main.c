// Calls the function of ma_fonction.p.
#include <stdio.h>

int ma_fonction(int a, int b, int c);

int main(void) {
  printf("The mean is %d.\n", ma_fonction(10, 20, 36));
  return 0;
}
