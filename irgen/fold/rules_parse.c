// Parses one rule by precedence climbing. After an error every step does nothing, and the line is
// given up.
#include "irgen/fold/rules.h"

#include <string.h>

const char *const PATTERN_FUNCTION_NAMES[] = {"plus",   "times", "log2",    "fits",
                                              "power2", "pure",  "constant"};

typedef struct {
  RuleSet *rules;
  Position position; // of the next token
  Position end;      // of the latest one
  const char *at, *line_end;
  Letter letters[RULE_MOST_LETTERS];
  int letter_count, size;
  bool has_failed;
} Parser;

static void advance(Parser *parser, size_t length) {
  parser->end = position_advance(parser->position, parser->at, (int)length);
  const char *start = parser->at += length;
  while (*parser->at == ' ' || *parser->at == '\t' ||
         (parser->at[0] == '\xC2' && parser->at[1] == '\xA0'))
    parser->at += *parser->at == '\xC2' ? 2 : 1;
  parser->position = position_advance(parser->end, start, (int)(parser->at - start));
}

static bool is_at_end(const Parser *parser) {
  return parser->at >= parser->line_end || *parser->at == '#';
}

static size_t word_length(const char *text) {
  size_t length = 0;
  while (g_ascii_isalnum(text[length]) || text[length] == '_')
    length++;
  return length;
}

static size_t token_length(const char *text) {
  if (word_length(text))
    return word_length(text);
  bool is_pair = (text[0] == '<' && text[1] && strchr("<=>", text[1])) ||
                 (text[0] == '>' && text[1] == '=') ||
                 (text[0] && strchr("=-", text[0]) && text[1] == '>');
  return is_pair ? 2 : (size_t)(g_utf8_next_char(text) - text);
}

static bool sees(const Parser *parser, const char *token) {
  return *parser->at == *token && !parser->has_failed &&
         token_length(parser->at) == strlen(token) &&
         strncmp(parser->at, token, strlen(token)) == 0;
}

static bool accept(Parser *parser, const char *token) {
  if (!sees(parser, token))
    return false;
  advance(parser, strlen(token));
  return true;
}

static void fail(Parser *parser, Range range, const char *message) {
  if (!parser->has_failed)
    diagnostics_error(parser->rules->diagnostics, range, "%s", message);
  parser->has_failed = true;
}

static Range next_range(const Parser *parser) {
  return (Range){parser->position,
                 position_advance(parser->position, parser->at, (int)token_length(parser->at))};
}

static void fail_expecting(Parser *parser, const char *wanted) {
  Arena *arena = parser->rules->arena;
  if (is_at_end(parser))
    fail(parser, (Range){parser->end, parser->end},
         arena_printf(arena, "expected %s before the end of the line", wanted));
  else if (sees(parser, "<<"))
    fail(parser, next_range(parser), "a shift is by a constant, and is written '(<< n)a'");
  else
    fail(parser, next_range(parser),
         arena_printf(arena, "expected %s before '%.*s'", wanted,
                      (int)MIN(token_length(parser->at), 40), parser->at));
}

static void expect(Parser *parser, const char *token) {
  if (!accept(parser, token))
    fail_expecting(parser, arena_printf(parser->rules->arena, "'%s'", token));
}

static Pattern *node(Parser *parser, Position begin, Pattern contents) {
  contents.range = (Range){begin, parser->end};
  return arena_copy(parser->rules->arena, &contents, sizeof contents);
}

static Pattern *parse_expr(Parser *parser, Precedence loosest);

static Pattern *parse_number(Parser *parser, Position begin, int sign) {
  char *end;
  guint64 size = g_ascii_strtoull(parser->at, &end, g_str_has_prefix(parser->at, "0x") ? 16 : 10);
  advance(parser, (size_t)(end - parser->at));
  if (size > (guint64)INT32_MAX + (sign < 0))
    fail(parser, (Range){begin, parser->end}, "this constant does not fit in 32 bits");
  return node(parser, begin,
              (Pattern){PATTERN_NUMBER, .number = wrap32(sign * (int64_t)(uint32_t)size)});
}

// A letter may have digits after it, as in e1.
static Pattern *parse_letter(Parser *parser) {
  size_t length = word_length(parser->at);
  Range range = next_range(parser);
  char *name = arena_string(parser->rules->arena, parser->at, length);
  if (strspn(name + 1, "0123456789") != length - 1)
    fail(parser, range,
         arena_printf(parser->rules->arena,
                      "unknown name '%.40s'; a rule has letters, such as a and c, and the "
                      "functions pure, fits, constant, power2, log2, plus and times",
                      name));
  int letter = 0;
  while (letter < parser->letter_count && strcmp(parser->letters[letter].name, name) != 0)
    letter++;
  if (letter == RULE_MOST_LETTERS)
    fail(parser, range, "this rule has too many letters");
  else if (letter == parser->letter_count)
    parser->letters[parser->letter_count++] = (Letter){name, .is_constant = strchr("cdkmn", *name)};
  advance(parser, length);
  return node(parser, range.begin, (Pattern){PATTERN_LETTER, .letter = letter});
}

// pure(a, b) stands for pure(a) and pure(b).
static Pattern *parse_function(Parser *parser, Position begin, PatternFunction function) {
  expect(parser, "(");
  Pattern call = {PATTERN_FUNCTION, .function = function,
                  .left = parse_expr(parser, PRECEDENCE_OR)};
  if (function <= FUNCTION_TIMES) {
    expect(parser, ",");
    call.right = parse_expr(parser, PRECEDENCE_OR);
  }
  Pattern *whole = node(parser, begin, call);
  while (function == FUNCTION_PURE && accept(parser, ",")) {
    call.left = parse_expr(parser, PRECEDENCE_OR);
    whole = node(parser, begin,
                 (Pattern){PATTERN_BINARY, .binary = OP_AND, whole, node(parser, begin, call)});
  }
  expect(parser, ")");
  whole->range.end = parser->end;
  return whole;
}

static Pattern *parse_unary(Parser *parser, Position begin, UppUnaryOp op, Pattern *constant) {
  Pattern *operand = parse_expr(parser, op == UPP_NOT ? PRECEDENCE_NOT : PRECEDENCE_UNARY);
  return node(parser, begin, (Pattern){PATTERN_UNARY, .unary = op, operand, constant});
}

static Pattern *parse_parenthesis(Parser *parser, Position begin) {
  UppUnaryOp op = accept(parser, "<<")  ? UPP_SHIFT_LEFT
                  : accept(parser, "<") ? UPP_LESS_THAN
                                        : UPP_ADD_CONSTANT;
  Pattern *inside = parse_expr(parser, PRECEDENCE_OR);
  bool is_operator = op != UPP_ADD_CONSTANT || accept(parser, "+");
  expect(parser, ")");
  return is_operator ? parse_unary(parser, begin, op, inside) : inside;
}

static Pattern *parse_operand(Parser *parser) {
  Position begin = parser->position;
  if (accept(parser, "("))
    return parse_parenthesis(parser, begin);
  if (accept(parser, "-"))
    return g_ascii_isdigit(*parser->at) ? parse_number(parser, begin, -1)
                                        : parse_unary(parser, begin, UPP_NEGATE, NULL);
  if (accept(parser, "not"))
    return parse_unary(parser, begin, UPP_NOT, NULL);
  bool is_true = accept(parser, "true");
  if (is_true || accept(parser, "false"))
    return node(parser, begin, (Pattern){PATTERN_NUMBER, UPP_FLAG, .number = is_true});
  for (PatternFunction function = 0; function <= FUNCTION_CONSTANT; function++)
    if (accept(parser, PATTERN_FUNCTION_NAMES[function]))
      return parse_function(parser, begin, function);
  if (g_ascii_isdigit(*parser->at))
    return parse_number(parser, begin, 1);
  if (g_ascii_isalpha(*parser->at) && !sees(parser, "if"))
    return parse_letter(parser);
  fail_expecting(parser, "an expression");
  return NULL;
}

// Returns -1 if no operator comes next. The + of (c +) is none.
static int next_operator(const Parser *parser) {
  if (sees(parser, "+") && parser->at[1 + strspn(parser->at + 1, " \t")] == ')')
    return -1;
  for (Operator op = OP_ADD; op <= OP_OR; op++)
    if (sees(parser, OPERATORS[op].spelling))
      return (int)op;
  return sees(parser, "div") ? OP_DIVIDE : -1;
}

static Pattern *parse_expr(Parser *parser, Precedence loosest) {
  Position begin = parser->position;
  if (++parser->size > RULE_MOST_NODES / 2)
    fail(parser, (Range){begin, begin}, "this rule is too long; split it into smaller ones");
  Pattern *left = parser->has_failed ? NULL : parse_operand(parser);
  for (int op; (op = next_operator(parser)) >= 0 && OPERATORS[op].precedence >= loosest;) {
    advance(parser, token_length(parser->at));
    Pattern *right = parse_expr(parser, operator_right_precedence((Operator)op));
    left = node(parser, begin, (Pattern){PATTERN_BINARY, .binary = (Operator)op, left, right});
  }
  return left;
}

static Pattern *parse_part(Parser *parser) {
  parser->size = 0;
  return parse_expr(parser, PRECEDENCE_OR);
}

static void parse_name(Parser *parser, Rule *rule) {
  size_t length = strcspn(parser->at, " \t\n:#");
  rule->name = g_utf8_validate(parser->at, (gssize)length, NULL)
                   ? arena_string(parser->rules->arena, parser->at, length)
                   : "";
  rule->name_range.begin = parser->position;
  advance(parser, length);
  rule->name_range.end = parser->end;
  if (!*rule->name || !accept(parser, ":"))
    fail(parser, rule->name_range,
         "a rule starts with its name and a colon, as in 'add-zero: a + 0 => a'");
}

Rule *rule_parse(RuleSet *rules, int line) {
  int length;
  const char *text = source_line(rules->source, line, &length);
  Parser parser = {
      rules, {(int)(text - rules->source->text), line, 1}, .at = text, .line_end = text + length};
  advance(&parser, 0);
  if (is_at_end(&parser))
    return NULL;
  Rule rule = {.range.begin = parser.position};
  parse_name(&parser, &rule);
  rule.from = parse_part(&parser);
  expect(&parser, "=>");
  rule.to = parse_part(&parser);
  rule.condition = accept(&parser, "if") ? parse_part(&parser) : NULL;
  if (!is_at_end(&parser))
    fail_expecting(&parser, rule.condition ? "the end of the line" : "'if' or the end of the line");
  rule.range.end = parser.end;
  rule.letter_count = parser.letter_count;
  rule.letters =
      arena_copy(rules->arena, parser.letters, (size_t)parser.letter_count * sizeof(Letter));
  return parser.has_failed ? NULL : arena_copy(rules->arena, &rule, sizeof rule);
}
