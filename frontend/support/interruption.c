// Deferred signals.
#include "frontend/support/interruption.h"

#include <signal.h>
#include <unistd.h>

// A reader that has stopped reading must not keep ppc alive.
enum { PATIENCE_SECONDS = 5 };

static const int SIGNALS[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXCPU};
static struct sigaction earlier[G_N_ELEMENTS(SIGNALS)];
static int depth;
static volatile sig_atomic_t pending, current_victim;

static void note_signal(int signal) {
  pending = signal;
  if (current_victim)
    kill(current_victim, SIGKILL);
  alarm(PATIENCE_SECONDS);
}

Deferral interruption_defer(void) {
  for (size_t i = 0; depth == 0 && i < G_N_ELEMENTS(SIGNALS); i++) {
    sigaction(SIGNALS[i], NULL, &earlier[i]);
    if (earlier[i].sa_handler != SIG_IGN)
      sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART},
                NULL);
  }
  depth++;
  return (Deferral){true};
}

void interruption_allow(Deferral *deferral) {
  if (!deferral->is_active || --depth > 0)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
    sigaction(SIGNALS[i], &earlier[i], NULL);
  if (pending)
    raise(pending);
}

bool interruption_is_pending(void) {
  return pending;
}

void interruption_set_victim(GPid victim) {
  current_victim = victim;
  if (pending && victim)
    kill(victim, SIGKILL);
}
