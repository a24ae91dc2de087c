// Sets LLVM's flags, each at most once.
#include "irgen/llvm/emit/flags.h"

#include <glib.h>
#include <llvm-c/Support.h>

void llvm_set_flags(const LlvmFlag *flags) {
  static GHashTable *values;
  values = values ? values : g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(words, g_strdup("ppc"));
  for (const LlvmFlag *flag = flags; flag && flag->name; flag++) {
    const char *earlier = g_hash_table_lookup(values, flag->name);
    g_assert(!earlier || strcmp(earlier, flag->value) == 0);
    if (g_hash_table_insert(values, (char *)flag->name, (char *)g_intern_string(flag->value)))
      g_ptr_array_add(words, g_strdup_printf("-%s=%s", flag->name, flag->value));
  }
  if (words->len > 1)
    LLVMParseCommandLineOptions((int)words->len, (const char *const *)words->pdata, NULL);
}
