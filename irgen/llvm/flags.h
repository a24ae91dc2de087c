// LLVM's command-line flags, which are the only way to some of its settings. They are global, so
// each is set for a scope and then put back.
#pragma once

#include <glib.h>

typedef struct {
  const char *name, *value, *usual; // a list of flags ends with one that has no name
} LlvmFlag;

typedef struct {
  const LlvmFlag *flags;
} LlvmFlagScope;

// `flags` may be NULL, and must outlive the scope.
LlvmFlagScope llvm_flags_set(const LlvmFlag *flags);
void llvm_flags_reset(LlvmFlagScope *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LlvmFlagScope, llvm_flags_reset)
