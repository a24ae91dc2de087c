// The external function of ma_fonction.p.
int divide(int a, int b) {
  return a / b;
}
