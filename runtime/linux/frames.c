// Finds the calls that led to an error, at no cost until there is one. The machine's header says
// how to go from a frame to its caller's, and ppc has left a table of where each call is.
#include "runtime/linux/system.h"

// Its routine's name follows, padded to a word. The main block's is empty.
typedef struct {
  int32_t distance; // from here to just before the call
  int32_t line;
  char routine[];
} CallSite;

static const char *sites, *sites_end, *code, *code_end;

static const CallSite *site_before(const char *return_address) {
  const CallSite *nearest = NULL;
  const char *nearest_address = NULL;
  for (const char *at = sites; at < sites_end;) {
    const CallSite *site = (const CallSite *)at;
    const char *address = at + site->distance;
    if (address < return_address && address > nearest_address) {
      nearest = site;
      nearest_address = address;
    }
    for (at = site->routine; *at; at++)
      continue;
    at += sizeof(uint32_t) - (uintptr_t)at % sizeof(uint32_t);
  }
  return nearest;
}

// Recursion repeats few return addresses, which are remembered.
static void explain(bool has_place) {
  enum { REMEMBERED = 64 };
  static struct {
    const char *address;
    const CallSite *site;
  } known[REMEMBERED];
  (void)has_place;
  MachineFrame frame = machine_first_frame(ppc_fault_context);
  for (const char *address; (address = machine_unwind(&frame, ppc_stack_holds));) {
    if (address <= code || address > code_end)
      continue;
    size_t slot = (uintptr_t)address % REMEMBERED;
    if (known[slot].address != address)
      known[slot].site = site_before(known[slot].address = address);
    const CallSite *site = known[slot].site;
    if (site && site->line != PPC_CALL_OF_PART)
      ppc_report_call(*site->routine ? site->routine : NULL, site->line);
  }
}

void ppc_note_calls(const char *first_site, const char *last_site, const char *first_code,
                    const char *last_code) {
  sites = first_site;
  sites_end = last_site;
  code = first_code;
  code_end = last_code;
  ppc_explain = explain;
}
