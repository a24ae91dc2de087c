// What the command makes of a source that has been read. Each function returns ppc's exit status.
#pragma once

#include "irgen/driver/options.h"
#include "irgen/fold/rules.h"

// An executable, an object or assembly; with -run, runs it.
int make_product(const Options *options, Compilation *compilation);
int make_view(const Options *options, Compilation *compilation);
int make_marks(const Options *options);

// assembly.c
// When all the files are assembly.
int act_on_assembly(Options *options);
// With no -target, a source is for the processor of the assembly beside it.
void take_target_from_assembly(Options *options);
// Checks, runs or traces the program on ppc's machine. `original` may be NULL.
int use_machine(const Options *options, const Compilation *original);
// Appends one file for a simulator: ppc's code and the user's. Returns false after errors.
bool join_assembly(const Options *options, const Compilation *compilation, GString *out);

// run.c
int run_in_simulator(const Compilation *compilation, const Listing *listing);
// Replaces ppc by the executable. Returns only on failure.
bool run_executable(const Target *target, GBytes *executable);

// rules.c
// Returns the rules of -fold-rules, or NULL if it has complained.
RuleSet *load_rules(const Options *options);
// Prints or proves them.
int act_on_rules(const Options *options);

// Prints the messages so far, on standard error.
void show_messages(void);

// Writes a file, unless it is one of the inputs.
bool write_output(const Options *options, const char *path, const void *bytes, size_t size,
                  bool is_executable);
