// Turns files of assembly into the memory of a program, and remembers the line of each instruction.
// MIPS is read as SPIM and MARS read it. x86 goes through LLVM's assembler.
#pragma once

#include "irgen/target/target.h"

// Memory is laid out as MARS's is, for every target.
enum { LIBRARY_START = 0x300000, LIBRARY_ENTRY_SIZE = 16 }; // where x86 finds its C functions
enum { TEXT_START = 0x400000, TEXT_END = 0x1400000 };
enum { DATA_BASE = 0x10000000, DATA_START = 0x10010000, HEAP_START = 0x10040000 };
enum { MARS_DATA_END = 0x10400000, LINUX_DATA_END = 0x14000000 };

enum { LARGEST_ASSEMBLY = 4 << 20 }; // in bytes, for a hand-written file with all that it includes

// What ppc's code knows of a routine that it shares with hand-written code.
typedef struct {
  int formal_count;
  bool has_result;
} Signature;

// One file of a program.
typedef struct {
  const Source *source;
  const json_t *neighbours; // the text of each file that it may include, by name; or NULL
  bool is_generated;        // ppc wrote it
  // Only for what ppc wrote:
  GHashTable *signatures; // by name; may be NULL
  bool shares_globals;    // under their names in PP
} Unit;

typedef struct {
  const Source *source;
  Range range;
} Place;

// The code of one statement. Each unit ends with a span whose place has no source.
typedef struct {
  uint64_t address;
  const Unit *unit;
  Place place; // for a macro, where it is used
} Span;

typedef struct {
  const char *name;
  const Unit *unit;
  uint64_t address;
  bool is_code;
  Place place;
  const char *joined_name; // see join.c
} Label;

typedef struct {
  Arena *arena;
  const Target *target;
  GPtrArray *units;
  GByteArray *text, *data; // from TEXT_START, and from DATA_BASE
  GArray *spans;           // by address
  GPtrArray *labels;       // by address
  GHashTable *scopes;      // from each unit to its labels by name
  GHashTable *diagnostics; // by source
  int error_count;
} Image;

// `library` names what x86 may use without defining it, up to a NULL. Returns NULL after errors.
Image *image_build(const Target *target, const GPtrArray *units, const char *const *library);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

// Returns NULL unless the address is in the code.
const Span *image_span_at(const Image *image, uint64_t address);
// The first label at that address, or NULL.
const Label *image_label_at(const Image *image, uint64_t address);
// The label that the unit itself defines, or NULL.
const Label *image_own_label(const Image *image, const Unit *unit, const char *name);
// The unit's first instruction, or the span that ends it.
const Span *image_first_span(const Image *image, const Unit *unit);
// The label at which the unit says that the program starts, or NULL.
const Label *image_start_label(const Image *image, const Unit *unit);

// files.c
bool path_is_assembly(const char *path);
// Gives the bytes of a file that stands beside a unit, or NULL if it is not to be had.
typedef GBytes *(*NeighbourReader)(void *context, const char *name);
// Returns the neighbours for a unit: those that the text includes, and that they include.
json_t *neighbours_gather(const Source *source, NeighbourReader read, void *context);
// The NeighbourReader whose context is the path of the unit's own file.
GBytes *neighbour_read(void *path, const char *name);
// The target that a file's registers suggest.
const Target *assembly_guess_target(const Source *source);
// The same, but NULL unless its registers leave no doubt.
const Target *assembly_evident_target(const Source *source);

// join.c. Appends the hand-written units to the listing of the first, so that a simulator can load
// them as one file. Returns false after errors.
bool assembly_join(const Target *target, const GPtrArray *units, Listing *listing);
