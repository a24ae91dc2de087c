// The signals that end a program, and the one that tells a debugger of a run-time error.
#include "runtime/linux/system.h"

enum { SIGNAL_HANG_UP = 1, SIGNAL_INTERRUPT = 2, SIGNAL_TRAP = 5, SIGNAL_TERMINATE = 15 };

#define DEFAULT_ACTION ((SignalHandler)0)
#define IGNORE ((SignalHandler)1) // NOLINT(performance-no-int-to-ptr)

static void send_to_self(int signal) {
  machine_call(CALL_TKILL, machine_call(CALL_GETTID, 0, 0, 0, 0), signal, 0, 0);
}

// One that the parent chose to ignore, as nohup does, stays ignored.
void ppc_catch_interruptions(void) {
  static const int SIGNALS[] = {SIGNAL_HANG_UP, SIGNAL_INTERRUPT, SIGNAL_TERMINATE,
                                SIGNAL_TIME_LIMIT};
  for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++)
    if (machine_handle_signal(SIGNALS[i], ppc_output_interrupt) == IGNORE)
      machine_handle_signal(SIGNALS[i], IGNORE);
}

_Noreturn void ppc_die_of(int signal) {
  machine_handle_signal(signal, DEFAULT_ACTION);
  for (;;)
    send_to_self(signal);
}

// An ignored signal does nothing, but a debugger still stops at it.
void ppc_platform_alert_debugger(void) {
  SignalHandler earlier = machine_handle_signal(SIGNAL_TRAP, IGNORE);
  send_to_self(SIGNAL_TRAP);
  machine_handle_signal(SIGNAL_TRAP, earlier);
}
