// The platform of Linux executables. Each function that fails has complained already.
#pragma once

#include "irgen/target/target.h"

extern const Platform LINUX;

// Joins the runtime's bitcode with a program's module, keeping only what the program uses. All of
// the runtime becomes weak, so that objects linked together share one copy of its state.
void linux_join_runtime(const Build *build);

// Links the program's object with the runtime and with `files`, which are .c, .s or .o.
GBytes *linux_link(const Settings *settings, const GPtrArray *objects, const GPtrArray *files);

// pushes.c
void linux_ask_for_pushes(LLVMModuleRef module);
void linux_explain_pushes(AsmPart *function);
