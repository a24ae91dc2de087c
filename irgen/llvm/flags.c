// Sets and resets LLVM's flags.
#include "irgen/llvm/flags.h"

#include <llvm-c/Support.h>
#include <stdbool.h>

static void apply(const LlvmFlag *flags, bool is_reset) {
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(words, g_strdup("ppc"));
  for (const LlvmFlag *flag = flags; flag && flag->name; flag++)
    g_ptr_array_add(words,
                    g_strdup_printf("-%s=%s", flag->name, is_reset ? flag->usual : flag->value));
  if (words->len > 1)
    LLVMParseCommandLineOptions((int)words->len, (const char *const *)words->pdata, NULL);
}

LlvmFlagScope llvm_flags_set(const LlvmFlag *flags) {
  apply(flags, false);
  return (LlvmFlagScope){flags};
}

void llvm_flags_reset(LlvmFlagScope *scope) {
  apply(scope->flags, true);
}
