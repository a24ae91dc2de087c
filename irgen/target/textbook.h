// What -O0 and -Og ask of LLVM's back end, beyond its flags.
#pragma once

#include "irgen/llvm/emit/ir.h"

// Keeps an optimising back end from holding variables in registers between statements.
void textbook_pin_variables(LLVMModuleRef module);
// Keeps a division by a constant from becoming a multiplication or a shift, and perhaps a product
// from becoming shifts and sums.
void textbook_keep_operators(LLVMModuleRef module, bool keeps_products);
