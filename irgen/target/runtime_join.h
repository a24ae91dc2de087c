// Joins the runtime's bitcode with a program's module, keeping only what the program uses.
#pragma once

#include "irgen/system/embed.h"
#include "irgen/upp/upp.h"

#include <llvm-c/TargetMachine.h>

// All of the runtime becomes weak, so that objects linked together share one copy of its state.
void runtime_join_for_linker(LLVMModuleRef module, const EmbeddedFile *bitcode,
                             const UppProgram *program, bool is_object);
