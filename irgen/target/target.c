// The list of targets, and what follows from a choice of one.
#include "irgen/target/target.h"

#include "irgen/config.h"

#define DECLARE(name) extern const Target name;
#define LIST(name) &(name),
PPC_EACH_TARGET(DECLARE)
const Target *const TARGETS[] = {PPC_EACH_TARGET(LIST) NULL};

const Target *target_find(const char *name) {
  const Target *const *target = TARGETS;
  while (*target && strcmp((*target)->name, name) != 0)
    target++;
  return *target;
}

// Other tools write another vendor in the middle, as in x86_64-pc-linux-gnu.
const Target *target_for_triple(const char *triple) {
  for (const Target *const *target = TARGETS; *target; target++) {
    const char *own = (*target)->triple;
    if (strncmp(own, triple, strcspn(own, "-") + 1) == 0 &&
        !strstr(own, "linux") == !strstr(triple, "linux"))
      return *target;
  }
  return NULL;
}

bool target_has_cpu(const Target *target, const char *cpu) {
  g_autofree char *word = g_strdup_printf(" %s ", cpu);
  return !strchr(cpu, ' ') && strstr(target->cpu_choices, word);
}

bool settings_are_beside_libc(const Settings *settings) {
  return settings->meets_c && settings->target->runtime_beside_libc.bitcode;
}

// On 32-bit x86, position independence adds steps to most routines. Only code that the user will
// link with C, in gcc's default way, has to bear that; and not a listing with no runtime.
bool settings_are_position_independent(const Settings *settings) {
  return settings->target->is_position_independent ||
         (settings_are_beside_libc(settings) && settings->is_for_c && settings->has_runtime);
}

Runtime settings_runtime(const Settings *settings) {
  const Target *target = settings->target;
  return settings_are_beside_libc(settings) ? target->runtime_beside_libc : target->runtime;
}
