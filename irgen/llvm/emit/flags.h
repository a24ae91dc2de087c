// LLVM's command-line flags, which are the only way to some of its settings. They are global and
// cannot be unset, so a process serves one build. Another build needs a job (support/job.h).
#pragma once

typedef struct {
  const char *name, *value; // a list of flags ends with one that has no name
} LlvmFlag;

// `flags` may be NULL. None may have another value already.
void llvm_set_flags(const LlvmFlag *flags);
