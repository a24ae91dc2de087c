// The control flow of one MIPS function, and the registers that are live along it.
#pragma once

#include "irgen/target/mips/registers.h"
#include "irgen/target/mips/simulator/adapter.h"

typedef struct {
  AsmLine *line; // an instruction or a label
  RegisterSet reads, writes;
  RegisterSet fixed; // those that a convention names, so that no other could serve
  RegisterSet live_before, live_after;
  int target; // the node that it may jump to, or -1
  bool falls_through;
} FlowNode;

typedef struct {
  FlowNode *nodes;
  int count;
} Flow;

Flow flow_analyse(const Build *build, AsmPart *function);
void flow_clear(Flow *flow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flow, flow_clear)

// The branch that is taken when this one is not, or NULL if the line is no conditional branch.
const char *flow_opposite_branch(const AsmLine *line);
// Whether the instruction does nothing but set its first operand.
bool flow_only_computes(const AsmLine *line);
