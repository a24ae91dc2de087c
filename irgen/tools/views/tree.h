// The tree of PP as nested fields, for whoever writes or draws it. Each node is a group with a
// "kind" and a "range".
#pragma once

#include "frontend/pp/pp.h"

// A `key` is NULL for an element of a list.
typedef struct TreeVisitor {
  void (*open)(struct TreeVisitor *visitor, const char *key, bool is_list);
  void (*close)(struct TreeVisitor *visitor, bool is_list);
  // Unless it is text, the value is a number, `true`, `false` or `null`.
  void (*field)(struct TreeVisitor *visitor, const char *key, const char *value, bool is_text);
} TreeVisitor;

// Visits one routine, or with NULL the program.
void tree_visit(TreeVisitor *visitor, const PpProgram *program, const char *routine);
