// One program on its way to one target. The driver and the views take it through the same steps,
// in the order in which they are declared here.
#pragma once

#include "irgen/llvm/ir.h"
#include "irgen/target/assembly.h"
#include "irgen/target/target.h"

typedef struct {
  const Target *target;
  const char *cpu; // NULL for the target's default
  int level;
  IrDebug debug;
  bool has_checks, folds, collects_always;
  bool is_beside_libc; // it will be linked with the C library
  bool is_position_independent;
  bool keeps_names; // of LLVM's values and blocks
  bool keeps_rewrites;
  bool is_run;
} Settings;

typedef struct {
  Arena *arena;
  Settings settings;
  UppProgram *upp;
  GArray *rewrites; // of Rewrite, if they are kept
  LLVMContextRef context;
  LLVMTargetMachineRef machine;
  LLVMModuleRef module;
} Compilation;

// Lowers the program to UPP.
Compilation *compilation_new(const PpProgram *program, Settings settings);
void compilation_free(Compilation *compilation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compilation, compilation_free)

void compilation_optimise_upp(Compilation *compilation);
void compilation_generate_ir(Compilation *compilation);
void compilation_optimise_ir(Compilation *compilation);
// Adds the parts of the runtime that the program uses, so that its code needs no other file.
void compilation_join_runtime(Compilation *compilation);

// Code generation uses up the module, so only one of these two may be called, once. For the
// simulators, the assembly is already in their dialect.
GBytes *compilation_object(Compilation *compilation);
Assembly *compilation_assembly(Compilation *compilation);
// Leaves the module as it is.
Assembly *compilation_assembly_of_copy(const Compilation *compilation);

Listing *compilation_print_assembly(const Compilation *compilation, const Assembly *assembly,
                                    bool keeps_debug_data);

Runtime settings_runtime(const Settings *settings);
// The symbol under which a routine's code is found. The caller frees the result.
char *compilation_symbol(const Compilation *compilation, const UppRoutine *routine);
