// What compiled programs call. The interpreters call it too, so all of them behave alike.
// `file` and `line` are the place in the source that an error names.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { PPC_BOOLEANS, PPC_INTEGERS, PPC_ARRAYS, PPC_BYTES } PpcElement;

// An array is the address of its first element. This stands just before it.
typedef struct {
  uint16_t element; // a PpcElement
  uint16_t pins;    // how many times C holds it
  int32_t length;
} PpcHeader;

// The gap between this and 2^31 lets the compiler move a constant out of an index: an index that
// wraps only by such a constant is out of range either way.
enum { PPC_MAX_LENGTH = 2000000000 };

// Nil is an array of length 0, so one comparison checks both an array and its index.
extern const PpcHeader ppc_nil_header;
#define PPC_NIL ((void *)(&ppc_nil_header + 1))

static inline PpcHeader *ppc_header(const void *array) {
  return (PpcHeader *)array - 1;
}

static inline int32_t ppc_length(const void *array) {
  return ppc_header(array)->length;
}

// The logarithm of an element's size in bytes.
static inline unsigned ppc_element_shift(PpcElement element) {
  return element == PPC_ARRAYS ? (unsigned)__builtin_ctz(sizeof(void *))
                               : 2 * (element == PPC_INTEGERS);
}

// With its header. A 0 follows an array of bytes, so that C and assembly can take it for a string.
static inline size_t ppc_array_size(int32_t length, PpcElement element) {
  return sizeof(PpcHeader) + ((size_t)length << ppc_element_shift(element)) +
         (element == PPC_BYTES);
}

// Under a limit on address space, a stack gets this fraction of it, and arrays the rest.
enum { PPC_STACK_SHARE = 4 };

// Returns an array of zeros, falses or nils.
void *ppc_alloc(int32_t length, PpcElement element, const char *file, int32_t line);
// Copies a string, without its final 0, to the start of an array of bytes.
void ppc_copy_text(void *array, const char *text);
typedef enum { PPC_COLLECT_WHEN_NEEDED, PPC_COLLECT_ALWAYS, PPC_COLLECT_NEVER } PpcCollecting;
void ppc_set_collecting(PpcCollecting when);

void ppc_write_integer(int32_t value);
void ppc_writeln_integer(int32_t value);
void ppc_write_char(int32_t code);
void ppc_write_text(const char *text, int32_t length);
void ppc_flush(void);

int32_t ppc_read_integer(const char *file, int32_t line);
int32_t ppc_read_char(void);

// These deliver all output, print the error, and exit with status 2. After its name, a `file` may
// have this mark, and then lines to print after the first.
enum { PPC_EXCERPT_MARK = 0x1F };
_Noreturn void ppc_fail_index(const void *array, int32_t index, const char *file, int32_t line);
_Noreturn void ppc_fail_division(int32_t dividend, const char *file, int32_t line);
_Noreturn void ppc_fail_stack(void);
// `format` takes %d and %s. With no `file`, the message names no place.
_Noreturn void ppc_fail(const char *format, intptr_t first, intptr_t second, const char *file,
                        int32_t line);

// If it is set, it is called after an error's first line, and can add to it with these two.
extern void (*ppc_explain)(bool has_place);
void ppc_report_text(const char *text);
// Takes each call in turn, from the innermost out. The main block's `routine` is NULL.
void ppc_report_call(const char *routine, int32_t line);

// The line, in the table of calls, where a large routine calls a part of itself.
enum { PPC_CALL_OF_PART = -1 };
// Does nothing, unless a program with such a table has its own, which calls ppc_note_calls.
void ppc_find_calls(void);
// On Linux only. Takes the ends of the table of calls and of the program's code, so as to set that.
void ppc_note_calls(const char *first_site, const char *last_site, const char *first_code,
                    const char *last_code);
bool ppc_has_avx2(void);

// A call from C that has not returned. It stands on the stack, above all the arrays that it needs.
typedef struct PpcVisit {
  struct PpcVisit *earlier;
  uintptr_t thread;
  const void *floor; // of the stack, if that is not the thread's own
} PpcVisit;
void ppc_enter(PpcVisit *visit);
void ppc_leave(PpcVisit *visit);
// Before a call to C: hands over pending output and unread input.
void ppc_yield(void);
// Keeps an array that is returned to C alive until ppc_release.
void ppc_retain(void *array);
// Turns C's NULL into nil.
void *ppc_accept(void *array);

// For C callers.
void *ppc_new_array(int32_t length, PpcElement element);
void ppc_release(void *array);
