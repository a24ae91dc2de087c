/* The grammar of MIPS assembly, once macros.c has told labels and mnemonics from other names. */

%require "3.6"
%define api.pure full
%define api.prefix {mips_grammar_}
%define api.token.prefix {MIPS_TOKEN_}
%define api.value.type union
%expect 0
%param {MipsReader *reader}

%code requires {
#include "irgen/tools/machine/assembler/mips.h"
}

%code {
#define YYMAXDEPTH 1000

static const MipsToken *token_at(const MipsReader *reader, guint index) {
  return &g_array_index(reader->tokens, MipsToken, index);
}

static int yylex(MIPS_GRAMMAR_STYPE *value, MipsReader *reader) {
  if (reader->next_token == reader->tokens->len)
    return 0;
  value->MIPS_TOKEN_NAME = token_at(reader, reader->next_token++);
  return value->MIPS_TOKEN_NAME->kind;
}

static void yyerror(MipsReader *reader, const char *message) {
  (void)message;
  const MipsToken *token = token_at(reader, reader->next_token - 1);
  if (token->kind == MIPS_TOKEN_LINE_END)
    image_error(reader->image, token[-1].place, "the line ends too soon after this");
  else
    image_error(reader->image, token->place, "'%s' cannot stand here", token->text);
}

static void add_statement(MipsReader *reader, const MipsToken *word, const MipsToken *end) {
  GArray *operands = reader->operands;
  Statement statement = {word, word && word->kind == MIPS_TOKEN_LABEL,
                         arena_copy(reader->image->arena, operands->data,
                                    operands->len * sizeof(Operand)),
                         (int)operands->len, word, end};
  statement.first = word ? word : operands->len ? statement.operands->token : end;
  g_array_append_val(reader->statements, statement);
  g_array_set_size(operands, 0);
}

static Operand simple(OperandKind kind, const MipsToken *token) {
  return (Operand){kind, token, .reg = kind == OPERAND_REGISTER ? (int)token->number : 0,
                   .label = token->kind == MIPS_TOKEN_NAME ? token : NULL,
                   .number = kind == OPERAND_VALUE ? token->number : 0, .count = 1,
                   .has_offset = kind == OPERAND_VALUE};
}

static Operand based(Operand offset, const MipsToken *base) {
  offset.kind = OPERAND_ADDRESS;
  offset.reg = (int)base->number;
  return offset;
}

/* A label can only have a number added to it, or taken from it. */
static Operand combine(MipsReader *reader, Operand left, const MipsToken *sign, Operand right) {
  static const Operator OPERATORS[] = {OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE};
  Operator op = OPERATORS[strcspn("+-*/", sign->text)];
  if ((right.label && (left.label || op != OP_ADD)) || (left.label && op >= OP_MULTIPLY))
    image_error(reader->image, sign->place, "a label can only have a number added or taken away");
  else if (op == OP_DIVIDE && right.number == 0)
    image_error(reader->image, sign->place, "this divides by zero");
  else
    left.number = operator_apply(op, (int32_t)left.number, (int32_t)right.number);
  left.label = left.label ? left.label : right.label;
  return left;
}
}

%token <const MipsToken *> LABEL WORD NAME REGISTER NUMBER STRING FLOAT LINE_END '(' '+' '-' '*' '/'
%type <Operand> operand value first_datum

/* With no comma between them, `4 ($sp)` is one operand, and `x - 4` is too. */
%precedence WHOLE
%precedence '('
%left '+' '-'
%left '*' '/'
%precedence NEGATION

%%

file: %empty | file line;

line:
  LABEL                          { add_statement(reader, $1, $1 + 1); }
| WORD operands LINE_END         { add_statement(reader, $1, $3); }
| more_data operands LINE_END    { add_statement(reader, NULL, $3); }
| LINE_END                       { add_statement(reader, NULL, $1); }
| error LINE_END                 { g_array_set_size(reader->operands, 0); yyerrok; }
;

more_data: first_datum           { g_array_append_val(reader->operands, $1); };

first_datum:
  NUMBER                         { $$ = simple(OPERAND_VALUE, $1); }
| NUMBER ':' NUMBER              { $$ = simple(OPERAND_VALUE, $1); $$.count = $3->number; }
| STRING                         { $$ = simple(OPERAND_STRING, $1); }
| FLOAT                          { $$ = simple(OPERAND_FLOAT, $1); }
;

operands:
  %empty
| operands ','
| operands operand               { g_array_append_val(reader->operands, $2); }
;

operand:
  REGISTER                       { $$ = simple(OPERAND_REGISTER, $1); }
| STRING                         { $$ = simple(OPERAND_STRING, $1); }
| FLOAT                          { $$ = simple(OPERAND_FLOAT, $1); }
| value %prec WHOLE
| value ':' value %prec WHOLE    { $$ = $1; $$.count = $3.label ? -1 : $3.number; }
| value '(' REGISTER ')'         { $$ = based($1, $3); }
| '(' REGISTER ')'               { $$ = based(simple(OPERAND_ADDRESS, $1), $2); }
| value '(' NAME ')'             { mips_report_register(reader->image, $3); YYERROR; }
;

value:
  NUMBER                         { $$ = simple(OPERAND_VALUE, $1); }
| NAME                           { $$ = simple(OPERAND_VALUE, $1); }
| '-' value %prec NEGATION       { $$ = combine(reader, simple(OPERAND_VALUE, $1), $1, $2); }
| '(' value ')'                  { $$ = $2; $$.token = $1; }
| value '+' value                { $$ = combine(reader, $1, $2, $3); }
| value '-' value                { $$ = combine(reader, $1, $2, $3); }
| value '*' value                { $$ = combine(reader, $1, $2, $3); }
| value '/' value                { $$ = combine(reader, $1, $2, $3); }
;

%%

GArray *mips_read(Image *image, const Unit *unit) {
  g_autoptr(GArray) tokens = mips_expand_macros(image, unit);
  g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
  GArray kept = {arena_copy(image->arena, tokens->data, tokens->len * sizeof(MipsToken)),
                 tokens->len};
  MipsReader reader = {image, &kept, .operands = operands,
                       .statements = g_array_new(false, false, sizeof(Statement))};
  mips_grammar_parse(&reader);
  return reader.statements;
}
