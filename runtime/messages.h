// The run-time errors. The simulators and the Java machine print these too.
#pragma once

#define PPC_ERROR_PREFIX "runtime error: "

#define PPC_MESSAGE_INDEX "index %d is out of range for an array of length %d"
#define PPC_MESSAGE_NIL "index %d is applied to a nil array"
#define PPC_MESSAGE_NEGATIVE_LENGTH "the array length %d is negative"
#define PPC_MESSAGE_MEMORY "out of memory for an array of length %d"
#define PPC_MESSAGE_DIVISION "division of %d by zero"
#define PPC_MESSAGE_STACK "stack overflow"
#define PPC_MESSAGE_STACK_ADVICE "  'ppc -ipp' lists the calls that led here"
#define PPC_MESSAGE_NO_INPUT "readln found the end of the input instead of an integer"
#define PPC_MESSAGE_NOT_INTEGER "readln found '%s' instead of an integer"
#define PPC_MESSAGE_INPUT_RANGE "readln found %s, which does not fit in 32 bits"
#define PPC_MESSAGE_OUTPUT "cannot write the output"
#define PPC_MESSAGE_ACCESS "invalid memory access"

enum { PPC_ERROR_STATUS = 2 };

// For the runtimes that are not written in C.
#define PPC_EACH_MESSAGE(apply)                                                                    \
  apply(INDEX) apply(NIL) apply(NEGATIVE_LENGTH) apply(MEMORY) apply(DIVISION) apply(STACK)        \
      apply(STACK_ADVICE) apply(NO_INPUT) apply(NOT_INTEGER) apply(INPUT_RANGE) apply(OUTPUT)
