#include "irgen/target/annotate.h"
void annotate_assembly(const Build *b, Assembly *a, const Facts *f, GHashTable *l) {
  (void)b;
  (void)a;
  (void)f;
  (void)l;
}
