// Signals that end ppc. Most of the time they do so at once. While it has a temporary file or a
// child, they only stop the child; ppc then cleans up as after any failure, and dies of the signal.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Signals wait until no Deferral is left in scope.
typedef struct {
  bool is_active;
} Deferral;

Deferral interruption_defer(void);
void interruption_allow(Deferral *deferral);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Deferral, interruption_allow)

bool interruption_is_pending(void);
// Names the process, or minus the process group, that a deferred signal kills; or 0.
void interruption_set_victim(GPid victim);
