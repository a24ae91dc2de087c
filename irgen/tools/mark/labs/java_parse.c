// Parses the class of a flat machine. The point of the lab is that all control goes through the
// instruction counter, so any other loop, and any `if` that does more than jump, is refused.
#include "irgen/tools/mark/labs/java.h"

#define OPERATORS "(?:>>>|<<|>>|[-+*/%&|^<>=!])=|>>>|<<|>>|&&|\\|\\||\\+\\+|--|->"
#define MODIFIERS " public private protected static final "
enum { DEEPEST_BLOCK = 100 };

// Statements are added at the end of a list.
typedef struct {
  JavaNode **end;
  int depth;
} List;

static void add(List *list, JavaNode *node) {
  *list->end = node;
  list->end = &node->next;
}

// A declaration starts with a type, which a name follows.
static const Word *after_type(const Word *word) {
  if (!g_ascii_isalpha(*word->text) || word_is_among(word, " new return case else break continue "))
    return NULL;
  for (word++; *word->text == '.' && g_ascii_isalpha(*word[1].text);)
    word += 2;
  if (g_str_equal(word->text, "<") && g_ascii_isupper(*word[1].text) &&
      g_str_equal(word[2].text, ">"))
    word += 3;
  if (*word->text == '[' && *word[1].text == ']')
    word += 2;
  return g_ascii_isalpha(*word->text) || *word->text == '_' || *word->text & 0x80 ? word : NULL;
}

static JavaType type_of(JavaParser *parser, const Word *name) {
  bool is_array = *name[-1].text == ']' || *name[1].text == '[';
  const Word *type = name - (*name[-1].text == ']' ? 3 : *name[-1].text == '>' ? 4 : 1);
  if (word_is_among(type, " long short byte float double ") ||
      (is_array && word_is_among(type, " boolean char ")))
    words_fail(&parser->words, type, "the flat machine's values are of type int");
  return word_is_among(type, " int Integer ") ? (is_array ? JAVA_ARRAY : JAVA_INT)
         : is_array                           ? JAVA_OTHER
         : word_is_among(type, " Stack Deque ArrayDeque LinkedList ") ? JAVA_STACK
         : word_is_among(type, " boolean ")                           ? JAVA_BOOLEAN
         : word_is_among(type, " char ")                              ? JAVA_CHAR
         : word_is_among(type, " String ")                            ? JAVA_STRING
                                                                      : JAVA_OTHER;
}

static void skip_to_end_of_declarator(JavaParser *parser) {
  while (*parser->words.next->text && !word_is_among(parser->words.next, " , ; "))
    if (word_is_among(words_take(&parser->words), " ( [ { "))
      java_skip_brackets(parser);
}

static void declare(JavaParser *parser, List *list) {
  Words *words = &parser->words;
  bool is_inferred = g_str_equal(words->next->text, "var");
  words->next = after_type(words->next);
  JavaType type = type_of(parser, words->next);
  bool is_each_an_array = *words->next[-1].text == ']';
  do {
    const Word *name = words_take(words);
    bool has_brackets = words_accept(words, "[") && words_accept(words, "]");
    type = type == JAVA_INT || type == JAVA_ARRAY
               ? (is_each_an_array || has_brackets ? JAVA_ARRAY : JAVA_INT)
               : type;
    if (type == JAVA_OTHER && !is_inferred)
      skip_to_end_of_declarator(parser);
    parser->depth = 0;
    JavaNode *value = words_accept(words, "=") ? java_expression(parser) : NULL;
    JavaNode *variable = java_node(parser, JAVA_VARIABLE, is_inferred && value ? value->type : type,
                                   name, NULL, NULL);
    variable->number = parser->program->variable_count++;
    g_hash_table_insert(parser->variables, (char *)name->text, variable);
    if (value) {
      JavaNode *setting = java_node(parser, JAVA_ASSIGNMENT, type, name, variable,
                                    java_require(parser, value, variable->type));
      setting->text = "";
      add(list, setting);
    }
  } while (words_accept(words, ","));
  words_expect(words, ";");
}

static const JavaNode *find_counter(const JavaNode *node) {
  return !node || node->kind == JAVA_VARIABLE ? node : find_counter(node->left);
}

static bool sets_counter(const JavaParser *parser, const JavaNode *node) {
  const JavaNode *counter = find_counter(parser->program->selector);
  return counter && (node->kind == JAVA_ASSIGNMENT || node->kind == JAVA_POSTFIX) &&
         node->left->kind == JAVA_VARIABLE && node->left->number == counter->number;
}

static const JavaNode *find_choice(const JavaNode *node) {
  const JavaNode *found = NULL;
  for (; node && !found; node = node->next) {
    found = node->kind == JAVA_CHOICE ? node : find_choice(node->left);
    found = found ? found : find_choice(node->right);
  }
  return found;
}

static void statement(JavaParser *parser, List *list, bool may_only_jump);

static JavaNode *arm(JavaParser *parser, int depth) {
  JavaNode *sequence = java_node(parser, JAVA_SEQUENCE, JAVA_VOID, parser->words.next, NULL, NULL);
  statement(parser, &(List){&sequence->left, depth + 1}, true);
  return sequence;
}

static JavaNode *condition(JavaParser *parser) {
  words_expect(&parser->words, "(");
  JavaNode *test = java_require(parser, java_expression(parser), JAVA_BOOLEAN);
  words_expect(&parser->words, ")");
  return test;
}

static void simple_statement(JavaParser *parser, List *list, bool may_only_jump) {
  Words *words = &parser->words;
  const Word *first = words->next;
  bool is_break = word_is_among(first, " break continue ");
  JavaNode *node = is_break || g_str_equal(first->text, "return")
                       ? java_node(parser, is_break ? JAVA_BREAK : JAVA_EXIT, JAVA_VOID,
                                   words_take(words), NULL, NULL)
                       : java_expression(parser);
  if (node->kind < JAVA_ASSIGNMENT && node->type != JAVA_VOID)
    words_fail(words, first, "this is no statement");
  if (may_only_jump && !is_break && !sets_counter(parser, node))
    words_fail(words, first,
               "an 'if' of the flat machine may only jump; put this in a case of its own");
  if (find_choice(node) && !sets_counter(parser, node))
    words_fail(words, find_choice(node)->word,
               "a '?' of the flat machine may only choose where to jump");
  words_expect(words, ";");
  add(list, node);
}

static void statement(JavaParser *parser, List *list, bool may_only_jump) {
  Words *words = &parser->words;
  const Word *first = words->next;
  parser->depth = 0;
  if (list->depth > DEEPEST_BLOCK) {
    words_fail(words, first, "this is nested too deeply");
  } else if (word_is_among(first, " for while do switch ")) {
    words_fail(words, first,
               "the flat machine has no '%s' of its own; jump by setting the instruction counter",
               first->text);
  } else if (words_accept(words, "{")) {
    for (list->depth++; *words->next->text && *words->next->text != '}';)
      statement(parser, list, may_only_jump);
    list->depth--;
    words_expect(words, "}");
  } else if (words_accept(words, "if")) {
    JavaNode *choice = java_node(parser, JAVA_CHOICE, JAVA_VOID, first, condition(parser), NULL);
    choice->right = arm(parser, list->depth);
    choice->third = words_accept(words, "else") ? arm(parser, list->depth) : NULL;
    add(list, choice);
  } else if (!may_only_jump && (words_accept(words, "final") || after_type(first)) &&
             after_type(words->next)) {
    declare(parser, list);
  } else if (!words_accept(words, ";")) {
    simple_statement(parser, list, may_only_jump);
  }
}

static void case_label(JavaParser *parser, List *list) {
  Words *words = &parser->words;
  JavaNode *mark = java_node(parser, JAVA_NOTHING, JAVA_VOID, words->next, NULL, NULL);
  add(list, mark);
  if (words_accept(words, "default"))
    parser->program->other_case = mark;
  else
    do {
      words_take(words);
      bool is_negative = words_accept(words, "-");
      const Word *label = words_take(words);
      int64_t value = g_ascii_strtoll(label->text, NULL, 10);
      const JavaNode *named = g_hash_table_lookup(parser->variables, label->text);
      for (const JavaNode *setting = parser->program->start; named && setting;
           setting = setting->next)
        value = setting->left == named && setting->right->kind == JAVA_CONSTANT
                    ? setting->right->number
                    : value;
      if (!named && !g_ascii_isdigit(*label->text))
        words_fail(words, label, "the number of a case should stand here");
      if (!g_hash_table_insert(parser->program->cases,
                               GINT_TO_POINTER(is_negative ? -value : value), mark))
        words_fail(words, label, "there is a case %s already", label->text);
    } while (*words->next->text == ',');
  if (!words_accept(words, "->")) {
    words_expect(words, ":");
    return;
  }
  statement(parser, list, false);
  add(list, java_node(parser, JAVA_BREAK, JAVA_VOID, mark->word, NULL, NULL));
}

static void statements_to_brace(JavaParser *parser, List *list) {
  while (*parser->words.next->text && !word_is_among(parser->words.next, " } "))
    statement(parser, list, false);
  words_expect(&parser->words, "}");
}

static void machine_loop(JavaParser *parser) {
  Words *words = &parser->words;
  JavaProgram *program = parser->program;
  if (words_accept(words, "while"))
    program->condition = condition(parser);
  else if (word_is_among(words->next + 2, " ; ") && word_is_among(words->next + 3, " ; "))
    words->next += 5;
  else
    statement(parser, &(List){&program->after_case, 0}, false);
  bool has_braces = words_accept(words, "{");
  words_expect(words, "switch");
  words_expect(words, "(");
  program->selector = java_require(parser, java_expression(parser), JAVA_INT);
  words_expect(words, ")");
  words_expect(words, "{");
  JavaNode *first = NULL;
  for (List list = {&first, 0}; *words->next->text && !word_is_among(words->next, " } ");)
    if (word_is_among(words->next, " case default "))
      case_label(parser, &list);
    else
      statement(parser, &list, false);
  words_expect(words, "}");
  if (has_braces)
    statements_to_brace(parser, &(List){&program->after_case, 0});
}

static void main_method(JavaParser *parser, List *start) {
  Words *words = &parser->words;
  while (*words->next->text && !word_is_among(words->next, " while for } "))
    statement(parser, start, false);
  if (*words->next->text == '}')
    words_fail(words, words->next, "'main' has no 'while (true)' around a 'switch'");
  machine_loop(parser);
  statements_to_brace(parser, &(List){&parser->program->after_loop, 0});
}

// `main` is read last, since it may use fields that stand after it. No other method can be called.
static const Word *members(JavaParser *parser, List *start) {
  Words *words = &parser->words;
  const Word *main = NULL;
  while (*words->next->text && *words->next->text != '}') {
    while (word_is_among(words->next, MODIFIERS "; "))
      words_take(words);
    const Word *name = after_type(words->next);
    if (*words->next->text == '{') {
      statement(parser, start, false);
    } else if (name && *name[1].text != '(' && *name[1].text != '{') {
      declare(parser, start);
    } else if (*words->next->text != '}') {
      while (*words->next->text && !words_accept(words, "{"))
        words_take(words);
      main = name && g_str_equal(name->text, "main") ? words->next : main;
      java_skip_brackets(parser);
    }
  }
  words_expect(words, "}");
  return main;
}

JavaProgram *java_parse(Arena *arena, const Source *source) {
  g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
  JavaProgram *program = ARENA_NEW(arena, JavaProgram, .cases = g_hash_table_new(NULL, NULL));
  JavaParser parser = {arena, words_scan(arena, source, OPERATORS), program, variables, 0};
  List start = {&program->start, 0};
  const Word *main = NULL;
  while (!main && *parser.words.next->text)
    if (g_str_equal(words_take(&parser.words)->text, "{"))
      main = members(&parser, &start);
  if (main && !words_have_failed(&parser.words)) {
    parser.words.next = main;
    main_method(&parser, &start);
  }
  if (!main && !words_have_failed(&parser.words))
    diagnostics_error(parser.words.diagnostics, (Range){0},
                      "there is no class with a method 'main'");
  return diagnostics_publish(parser.words.diagnostics) ? program : NULL;
}
