// The flat machine of the first-year course, written in Java.
#pragma once

#include "irgen/optimise/facts.h"
#include "irgen/target/target.h"

// It has no processor and no platform: the stages that it needs end before LLVM's.
extern const Target TARGET_JAVA;

// Complains and returns false if the program does not fit in one Java method.
bool java_print(const Facts *facts, bool has_tracer, GString *out);
