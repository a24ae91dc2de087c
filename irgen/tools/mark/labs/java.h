// The Java of the flat machine: one `while` around one `switch`, whose cases assign, push, pop,
// print and jump. It is parsed into typed nodes, which are then interpreted.
#pragma once

#include "irgen/tools/mark/labs/words.h"

#include <stdint.h>

typedef enum {
  JAVA_VOID,
  JAVA_INT,
  JAVA_CHAR,
  JAVA_BOOLEAN,
  JAVA_STRING,
  JAVA_ARRAY, // of int
  JAVA_STACK,
  JAVA_OTHER, // such as a Scanner, whose value does not matter
} JavaType;

typedef enum {
  JAVA_NOTHING,
  JAVA_CONSTANT,
  JAVA_VARIABLE,
  JAVA_ELEMENT,
  JAVA_LENGTH,
  JAVA_NEW_ARRAY,
  JAVA_NEW_STACK,
  JAVA_UNARY, // a cast too
  JAVA_BINARY,
  JAVA_CHOICE,     // `?:`, or an `if`
  JAVA_ASSIGNMENT, // `text` is the operator of a compound one, or empty
  JAVA_POSTFIX,    // the value of its left before its right is evaluated
  JAVA_SEQUENCE,
  JAVA_BREAK, // `continue` too, which comes to the same
  // Methods:
  JAVA_PUSH,
  JAVA_POP,
  JAVA_PEEK,
  JAVA_SIZE,
  JAVA_IS_EMPTY,
  JAVA_PRINT,
  JAVA_PRINT_LINE,
  JAVA_PRINT_FORMAT,
  JAVA_READ_INTEGER,
  JAVA_HAS_INTEGER,
  JAVA_READ_BYTE,
  JAVA_EXIT,
  JAVA_FAIL,
} JavaKind;

typedef struct JavaNode {
  JavaKind kind;
  JavaType type;
  const Word *word;
  const char *text; // an operator, or a string's contents
  int32_t number;   // a constant, or a variable's slot
  struct JavaNode *left, *right, *third;
  struct JavaNode *next; // among statements or arguments
} JavaNode;

typedef struct {
  JavaNode *start; // the statements before the loop
  JavaNode *condition, *selector;
  GHashTable *cases;    // from each label to its first statement; all of them are one list
  JavaNode *other_case; // `default`, or NULL
  JavaNode *after_case; // what follows the `switch` in the loop
  JavaNode *after_loop;
  int variable_count;
} JavaProgram;

typedef struct {
  Arena *arena;
  Words words;
  JavaProgram *program;
  GHashTable *variables; // from each name to its node
  int depth;
} JavaParser;

// java_parse.c. Returns NULL after errors.
JavaProgram *java_parse(Arena *arena, const Source *source);

// java_expression.c
JavaNode *java_node(const JavaParser *parser, JavaKind kind, JavaType type, const Word *word,
                    JavaNode *left, JavaNode *right);
JavaNode *java_expression(JavaParser *parser);
// Reports a node that cannot be used as that type. Returns the node.
JavaNode *java_require(JavaParser *parser, JavaNode *node, JavaType type);
// Skips as far as the bracket that closes the one just taken.
void java_skip_brackets(JavaParser *parser);
