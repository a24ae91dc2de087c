// Lists the calls that led to a run-time error, from the innermost out.
#include "runtime/platform.h"

enum { MOST_ROWS = 20 };

static struct {
  const char *routine;
  int32_t line;
  int32_t count; // of the calls like it, in a row
  int32_t rows, hidden;
} latest;

static void end_row(void) {
  if (latest.count == 0)
    return;
  if (latest.rows++ >= MOST_ROWS) {
    latest.hidden += latest.count;
    return;
  }
  ppc_report("  in %s, line %d", (intptr_t)latest.routine, latest.line);
  ppc_report(latest.count > 1 ? " (%d times)\n" : "\n", latest.count, 0);
}

static bool is_same_name(const char *left, const char *right) {
  for (; *left && *left == *right; left++)
    right++;
  return *left == *right;
}

void ppc_report_call(const char *routine, int32_t line) {
  if (routine && latest.routine && line == latest.line && is_same_name(routine, latest.routine)) {
    latest.count++;
    return;
  }
  end_row();
  latest.routine = routine;
  latest.line = line;
  latest.count = routine != NULL;
  if (routine)
    return;
  if (latest.hidden > 0)
    ppc_report("  and %d more calls\n", latest.hidden, 0);
  if (latest.rows > 0)
    ppc_report("  in the main block, line %d\n", line, 0);
  latest.rows = latest.hidden = 0;
}
