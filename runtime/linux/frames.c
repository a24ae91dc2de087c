// Finds the calls that led to an error, at no cost until there is one. x86's frame pointers chain
// the return addresses, and ppc has left a table of where each call is.
#include "runtime/linux/system.h"

// Its routine's name follows, padded to a word. The main block's is empty.
typedef struct {
  uint32_t address; // just before the call
  int32_t line;
  char routine[];
} CallSite;

typedef struct Frame {
  const struct Frame *caller;
  const char *return_address;
} Frame;

static const char *sites, *sites_end, *code, *code_end;

static const CallSite *site_before(const char *return_address) {
  const CallSite *nearest = NULL;
  for (const char *at = sites; at < sites_end;) {
    const CallSite *site = (const CallSite *)at;
    if (site->address < (uintptr_t)return_address && (!nearest || site->address > nearest->address))
      nearest = site;
    for (at = site->routine; *at; at++)
      continue;
    at += sizeof(uint32_t) - (uintptr_t)at % sizeof(uint32_t);
  }
  return nearest;
}

// A fault may happen in C, which need not keep the chain; so each link is checked. Recursion
// repeats few return addresses, which are remembered.
static void explain(bool has_place) {
  enum { REMEMBERED = 64 };
  static struct {
    const char *address;
    const CallSite *site;
  } known[REMEMBERED];
  (void)has_place;
  const Frame *frame = __builtin_frame_address(0);
  for (; frame && ppc_stack_holds(frame); frame = frame->caller > frame ? frame->caller : NULL) {
    const char *address = frame->return_address;
    if (address <= code || address > code_end)
      continue;
    size_t slot = (uintptr_t)address % REMEMBERED;
    if (known[slot].address != address)
      known[slot].site = site_before(known[slot].address = address);
    const CallSite *site = known[slot].site;
    if (site)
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
