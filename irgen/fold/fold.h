// The folder: constructors that keep UPP in a normal form. Their operands must be in it already.
#pragma once

#include "irgen/fold/rules.h"

// What no rule can say is done in C, whatever the rules are.
#define FOLD_CONSTANT "constant"         // c op d, -c, not c  =>  its value, unless it divides by 0
#define FOLD_DISPLACEMENT "displacement" // (p + (<< n)(c +)a)[d]  =>  (p + (<< n)a)[d + (c << n)]
#define FOLD_IF_CONSTANT "if-constant"   // if c then s else t  =>  s or t
#define FOLD_WHILE_FALSE "while-false"   // while false do s  =>  nothing

// The first rule applied to one operator of the source, and what came of it in the end. For the
// rules about statements, `before` is the condition and `after` is NULL.
typedef struct {
  const char *rule;
  Position position;
  const UppExpr *before, *after;
} Rewrite;

// A rule that loops, blows up or makes a wrong constant is reported to its set's diagnostics. The
// program stays valid.
typedef struct {
  Arena *arena;
  RuleSet *rules;
  UppMachine machine;
  bool has_checks;
  GArray *rewrites; // of Rewrite, or NULL to keep no record
} Folder;

void fold_program(const Folder *folder, UppProgram *program);

// These take a node whose operands are folded already.
UppExpr *fold_node(const Folder *folder, UppExpr *expr);
UppAccess fold_access(const Folder *folder, UppAccess access, Position position);
