// Parses the flat machine's expressions, and gives each its type as Java does.
#include "irgen/tools/mark/labs/java.h"

enum { DEEPEST_EXPRESSION = 2000 };

static const char *const TYPE_NAMES[] = {"nothing",  "an int",   "a char",  "a boolean",
                                         "a String", "an array", "a stack", "an object"};

// From the loosest to the tightest.
static const char *const LEVELS[] = {" || ",    " && ",        " | ",         " ^ ",   " & ",
                                     " == != ", " < <= > >= ", " << >> >>> ", " + - ", " * / % "};

JavaNode *java_node(const JavaParser *parser, JavaKind kind, JavaType type, const Word *word,
                    JavaNode *left, JavaNode *right) {
  return ARENA_NEW(parser->arena, JavaNode, kind, type, word, word->text, .left = left, right);
}

JavaNode *java_require(JavaParser *parser, JavaNode *node, JavaType type) {
  if (node->type != type && !(type == JAVA_INT && node->type == JAVA_CHAR) &&
      !(type == JAVA_CHAR && node->kind == JAVA_CONSTANT))
    words_fail(&parser->words, node->word, "this is %s, where Java needs %s",
               TYPE_NAMES[node->type], TYPE_NAMES[type]);
  return node;
}

void java_skip_brackets(JavaParser *parser) {
  for (int depth = 1; depth > 0 && *parser->words.next->text;) {
    const Word *word = words_take(&parser->words);
    depth += word_is_among(word, " ( [ { ") - word_is_among(word, " ) ] } ");
  }
}

static JavaNode *constant(const JavaParser *parser, JavaType type, const Word *word,
                          int32_t value) {
  JavaNode *node = java_node(parser, JAVA_CONSTANT, type, word, NULL, NULL);
  node->number = value;
  return node;
}

static JavaNode *refuse(JavaParser *parser, const Word *word, const char *what) {
  words_fail(&parser->words, word, "the flat machine has no %s '%s'", what, word->text);
  return constant(parser, JAVA_INT, word, 0);
}

static JavaNode *literal(JavaParser *parser, const Word *word) {
  if (g_ascii_isdigit(*word->text)) {
    g_autoptr(GString) digits = g_string_new(word->text);
    g_string_replace(digits, "_", "", 0);
    char *end;
    guint64 value = g_ascii_strtoull(digits->str, &end, 0);
    bool fits = value <= (*word->text == '0' ? UINT32_MAX : (guint64)INT32_MAX + 1);
    return !*end && fits ? constant(parser, JAVA_INT, word, (int32_t)(uint32_t)value)
                         : refuse(parser, word, "int");
  }
  g_autofree char *inside = g_strndup(word->text + 1, strlen(word->text) - 2),
                  *text = g_strcompress(inside);
  JavaNode *node = constant(
      parser, *word->text == '"' ? JAVA_STRING : JAVA_CHAR, word,
      text[0] && text[1] ? (int32_t)g_utf8_get_char_validated(text, -1) & 0xFFFF : (uint8_t)*text);
  node->text = arena_printf(parser->arena, "%s", text);
  return node;
}

static JavaNode *arguments_of(JavaParser *parser) {
  JavaNode *first = NULL;
  for (JavaNode **link = &first;
       *parser->words.next->text && !g_str_equal(parser->words.next->text, ")");
       link = &(*link)->next) {
    if (first)
      words_expect(&parser->words, ",");
    *link = java_expression(parser);
    g_assert(*link);
  }
  words_expect(&parser->words, ")");
  return first;
}

// `owner` is the type of what stands before the dot. The methods with none are those that ppc's own
// translations define.
typedef struct {
  JavaType owner;
  const char *names;
  JavaKind kind;
  JavaType result;
  int least, most; // arguments; -1 if they are skipped
} Method;

static const Method METHODS[] = {
    {JAVA_STACK, " push ", JAVA_PUSH, JAVA_INT, 1, 1},
    {JAVA_STACK, " pop ", JAVA_POP, JAVA_INT, 0, 0},
    {JAVA_STACK, " peek ", JAVA_PEEK, JAVA_INT, 0, 0},
    {JAVA_STACK, " size ", JAVA_SIZE, JAVA_INT, 0, 0},
    {JAVA_STACK, " isEmpty empty ", JAVA_IS_EMPTY, JAVA_BOOLEAN, 0, 0},
    {JAVA_OTHER, " print ", JAVA_PRINT, JAVA_VOID, 1, 1},
    {JAVA_OTHER, " println ", JAVA_PRINT_LINE, JAVA_VOID, 0, 1},
    {JAVA_OTHER, " printf format ", JAVA_PRINT_FORMAT, JAVA_VOID, 1, INT_MAX},
    {JAVA_OTHER, " nextInt parseInt valueOf ", JAVA_READ_INTEGER, JAVA_INT, -1, -1},
    {JAVA_OTHER, " hasNextInt hasNext ", JAVA_HAS_INTEGER, JAVA_BOOLEAN, 0, 0},
    {JAVA_OTHER, " read ", JAVA_READ_BYTE, JAVA_INT, 0, 0},
    {JAVA_OTHER, " exit ", JAVA_EXIT, JAVA_VOID, 1, 1},
    {JAVA_OTHER, " close flush run ", JAVA_NOTHING, JAVA_VOID, 0, 0},
    {JAVA_OTHER, " useLocale useDelimiter ", JAVA_NOTHING, JAVA_OTHER, -1, -1},
    {JAVA_VOID, " print ", JAVA_PRINT, JAVA_VOID, 1, 1},
    {JAVA_VOID, " println ", JAVA_PRINT_LINE, JAVA_VOID, 1, 1},
    {JAVA_VOID, " hasInteger ", JAVA_HAS_INTEGER, JAVA_BOOLEAN, 0, 0},
    {JAVA_VOID, " readChar ", JAVA_READ_BYTE, JAVA_INT, 0, 0},
    {JAVA_VOID, " fail failInput failIndex failLength stop ", JAVA_FAIL, JAVA_VOID, -1, -1}};

// What goes to System.err is no output.
static JavaNode *call(JavaParser *parser, JavaNode *owner, const Word *name) {
  for (const Method *method = METHODS; method < METHODS + G_N_ELEMENTS(METHODS); method++) {
    if (method->owner != (owner ? owner->type : JAVA_VOID) || !word_is_among(name, method->names))
      continue;
    if (method->least < 0)
      java_skip_brackets(parser);
    JavaNode *arguments = method->least < 0 ? NULL : arguments_of(parser);
    int count = 0;
    for (const JavaNode *argument = arguments; argument; argument = argument->next)
      count++;
    if (method->least >= 0 && (count < method->least || count > method->most))
      words_fail(&parser->words, name, "'%s' has the wrong number of arguments", name->text);
    else if (arguments && (method->kind == JAVA_PUSH || method->kind == JAVA_PRINT_FORMAT))
      java_require(parser, arguments, method->kind == JAVA_PUSH ? JAVA_INT : JAVA_STRING);
    bool is_error = owner && g_str_equal(owner->word->text, "err");
    return java_node(parser, is_error ? JAVA_NOTHING : method->kind, method->result, name, owner,
                     arguments);
  }
  return refuse(parser, name, "method");
}

static JavaNode *creation(JavaParser *parser) {
  Words *words = &parser->words;
  const Word *name = words_take(words);
  while (words_accept(words, "."))
    name = words_take(words);
  if (g_str_equal(name->text, "int") && words_accept(words, "[")) {
    JavaNode *length = java_require(parser, java_expression(parser), JAVA_INT);
    words_expect(words, "]");
    return java_node(parser, JAVA_NEW_ARRAY, JAVA_ARRAY, name, length, NULL);
  }
  while (*words->next->text && !words_accept(words, "("))
    words_take(words);
  java_skip_brackets(parser);
  bool is_stack = word_is_among(name, " Stack ArrayDeque LinkedList ");
  return java_node(parser, is_stack ? JAVA_NEW_STACK : JAVA_NOTHING,
                   is_stack ? JAVA_STACK : JAVA_OTHER, name, NULL, NULL);
}

static JavaNode *primary(JavaParser *parser) {
  Words *words = &parser->words;
  const Word *word = words_take(words);
  const JavaNode *variable = g_hash_table_lookup(parser->variables, word->text);
  if (g_ascii_isdigit(*word->text) ||
      ((*word->text == '"' || *word->text == '\'') && word->text[1]))
    return literal(parser, word);
  if (word_is_among(word, " true false "))
    return constant(parser, JAVA_BOOLEAN, word, *word->text == 't');
  if (g_str_equal(word->text, "new"))
    return creation(parser);
  if (g_str_equal(word->text, "(")) {
    JavaNode *inner = java_expression(parser);
    words_expect(words, ")");
    return inner;
  }
  if (!g_ascii_isalpha(*word->text) && !variable) {
    words_fail(words, word, "a value should stand here");
    return constant(parser, JAVA_INT, word, 0);
  }
  if (words_accept(words, "("))
    return call(parser, NULL, word);
  if (!variable)
    return word_is_among(word, " System Integer Math java ")
               ? java_node(parser, JAVA_NOTHING, JAVA_OTHER, word, NULL, NULL)
               : refuse(parser, word, "variable");
  JavaNode *use = java_node(parser, JAVA_VARIABLE, variable->type, word, NULL, NULL);
  use->number = variable->number;
  return use;
}

static JavaNode *member(JavaParser *parser, JavaNode *owner) {
  const Word *name = words_take(&parser->words);
  if (words_accept(&parser->words, "("))
    return call(parser, owner, name);
  if (owner->type == JAVA_ARRAY && g_str_equal(name->text, "length"))
    return java_node(parser, JAVA_LENGTH, JAVA_INT, name, owner, NULL);
  if (word_is_among(name, " MAX_VALUE MIN_VALUE "))
    return constant(parser, JAVA_INT, name, name->text[1] == 'A' ? INT32_MAX : INT32_MIN);
  return owner->type == JAVA_OTHER ? java_node(parser, JAVA_NOTHING, JAVA_OTHER, name, NULL, NULL)
                                   : refuse(parser, name, "field");
}

static JavaNode *assignment(JavaParser *parser, const Word *sign, size_t length, JavaNode *target,
                            JavaNode *value) {
  if (target->kind != JAVA_VARIABLE && target->kind != JAVA_ELEMENT)
    words_fail(&parser->words, sign, "only a variable or an element can be assigned");
  if (length > 0 && target->type != JAVA_STRING)
    java_require(
        parser, value,
        java_require(parser, target, target->type == JAVA_BOOLEAN ? JAVA_BOOLEAN : JAVA_INT)
                    ->type == JAVA_BOOLEAN
            ? JAVA_BOOLEAN
            : JAVA_INT);
  else if (length == 0)
    java_require(parser, value, target->type);
  JavaNode *node = java_node(parser, JAVA_ASSIGNMENT, target->type, sign, target, value);
  node->text = arena_string(parser->arena, sign->text, length);
  return node;
}

static JavaNode *postfix(JavaParser *parser) {
  Words *words = &parser->words;
  JavaNode *node = primary(parser);
  while (word_is_among(words->next, " [ . ++ -- ")) {
    const Word *sign = words_take(words);
    if (*sign->text == '.') {
      node = member(parser, node);
    } else if (*sign->text == '[') {
      node = java_node(parser, JAVA_ELEMENT, JAVA_INT, sign, java_require(parser, node, JAVA_ARRAY),
                       java_require(parser, java_expression(parser), JAVA_INT));
      words_expect(words, "]");
    } else {
      node = assignment(parser, sign, 1, node, constant(parser, JAVA_INT, sign, 1));
      node->kind = JAVA_POSTFIX;
    }
  }
  return node;
}

static JavaNode *unary(JavaParser *parser) {
  Words *words = &parser->words;
  const Word *sign = words->next;
  if (++parser->depth > DEEPEST_EXPRESSION)
    words_fail(words, sign, "this is too long, or nested too deeply");
  bool is_cast =
      *sign->text == '(' && word_is_among(sign + 1, " int char Integer ") && *sign[2].text == ')';
  if (!is_cast && !word_is_among(sign, " - + ! ~ ++ -- "))
    return postfix(parser);
  words->next += is_cast ? 3 : 1;
  JavaNode *operand = unary(parser);
  if (word_is_among(sign, " ++ -- "))
    return assignment(parser, sign, 1, operand, constant(parser, JAVA_INT, sign, 1));
  JavaType type = *sign->text == '!' ? JAVA_BOOLEAN : JAVA_INT;
  return java_node(parser, JAVA_UNARY, is_cast && *sign[1].text == 'c' ? JAVA_CHAR : type, sign,
                   java_require(parser, operand, type), NULL);
}

static JavaNode *combine(JavaParser *parser, const Word *sign, JavaNode *left, JavaNode *right) {
  if (*sign->text == '+' && (left->type == JAVA_STRING || right->type == JAVA_STRING))
    return java_node(parser, JAVA_BINARY, JAVA_STRING, sign, left, right);
  bool is_logical = word_is_among(sign, " && || ") ||
                    (left->type == JAVA_BOOLEAN && word_is_among(sign, " & | ^ == != "));
  JavaType operands = is_logical ? JAVA_BOOLEAN : JAVA_INT;
  return java_node(parser, JAVA_BINARY,
                   word_is_among(sign, " == != < <= > >= ") ? JAVA_BOOLEAN : operands, sign,
                   java_require(parser, left, operands), java_require(parser, right, operands));
}

static JavaNode *binary(JavaParser *parser, size_t level) {
  if (level == G_N_ELEMENTS(LEVELS))
    return unary(parser);
  JavaNode *left = binary(parser, level + 1);
  while (word_is_among(parser->words.next, LEVELS[level])) {
    const Word *sign = words_take(&parser->words);
    left = combine(parser, sign, left, binary(parser, level + 1));
  }
  return left;
}

JavaNode *java_expression(JavaParser *parser) {
  Words *words = &parser->words;
  JavaNode *left = binary(parser, 0);
  const Word *sign = words->next;
  if (word_is_among(sign, " = += -= *= /= %= &= |= ^= <<= >>= >>>= ") && words_take(words))
    return assignment(parser, sign, strlen(sign->text) - 1, left, java_expression(parser));
  if (!words_accept(words, "?"))
    return left;
  JavaNode *then = java_expression(parser);
  JavaNode *choice = java_node(parser, JAVA_CHOICE, then->type, sign,
                               java_require(parser, left, JAVA_BOOLEAN), then);
  words_expect(words, ":");
  choice->third = java_require(parser, java_expression(parser), then->type);
  return choice;
}
