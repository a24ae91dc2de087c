/* UPP's grammar. Names are resolved as they are met; sorts are inferred afterwards. */

%require "3.6"
%define api.pure full
%define api.prefix {upp_grammar_}
%define api.token.prefix {UPP_TOKEN_}
%define api.value.type union
%define api.location.type {Range}
%define parse.error custom
%define parse.lac full
%locations
%expect 0
%param {UppReader *reader}

%code requires {
#include "irgen/upp/reader.h"
}

%code {
/* Ten entries for each level that PP allows, and as many again for what lowering adds. */
#define YYMAXDEPTH 500000

#define YYLLOC_DEFAULT(whole, parts, count)                                                        \
  ((whole) = (Range){(count) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end,                  \
                     YYRHSLOC(parts, count).end})

#define UNARY(op, token, operand, whole) reader_unary(reader, op, (token)->number, operand, whole)

static int yylex(UPP_GRAMMAR_STYPE *value, Range *range, UppReader *reader) {
  const UppToken *token = &g_array_index(reader->tokens, UppToken, reader->next_token++);
  value->UPP_TOKEN_NAME = token;
  *range = token->range;
  return token->kind;
}

/* Syntax errors go to yyreport_syntax_error, so only a full stack comes here. */
static void yyerror(const Range *range, UppReader *reader, const char *message) {
  (void)message;
  diagnostics_error(reader->diagnostics, *range, "this is nested too deeply");
}

/* Makes a block of the statements that were read since `first`. */
static UppStmt *close_block(UppReader *reader, guint first) {
  GPtrArray *open = reader->statements;
  UppStmt *block = upp_block(reader->arena, &(GPtrArray){open->pdata + first, open->len - first});
  g_ptr_array_set_size(open, (int)first);
  return block;
}

static UppStmt *advised(UppStmt *stmt, bool is_speculated) {
  stmt->is_speculated = is_speculated;
  return stmt;
}
}

%token <const UppToken *> NAME "a name" NUMBER "a number" STRING "a string" TRUTH GLOBAL_NAME
%token <const UppToken *> ROUTINE "'function' or 'procedure'"
%token <const UppToken *> OR AND COMPARISON PLUS '-' PRODUCT ADD_CONSTANT SHIFT_LEFT LESS_THAN
%token PROGRAM "'program'" VAR "'var'" BEGIN "'begin'" END "'end'" THEN "'then'" DO "'do'"
%token UNTIL "'until'" BECOMES "':='" IF ELSE WHILE REPEAT STEP NOT VALID ADVICE

%precedence THEN
%precedence ELSE
%left OR
%left AND
%precedence NOT
%nonassoc COMPARISON
%left PLUS '-'
%left PRODUCT
%precedence UNARY

%type <const UppToken *> stated_sort element_sort
%type <UppVariable *> global
%type <UppStmt *> block statement
%type <Parsed *> expr operand arguments
%type <int64_t> integer initial_value
%type <guint> block_start
%type <bool> advice check

%%

program: PROGRAM header routines final_dot;

final_dot: %empty | '.';

header:
  %empty
| header NAME NUMBER { reader_set_size(reader, $NAME, $NUMBER); }
| header GLOBAL_NAME {
    UppVariable *variable = reader_global(reader, $GLOBAL_NAME->number, @GLOBAL_NAME);
    if (variable) { variable->name = $GLOBAL_NAME->text; variable->position = @GLOBAL_NAME.begin; }
  }
| header global stated_sort initial_value ';' {
    reader_state_sort(reader, $global, $stated_sort);
    if ($global) $global->initial_value = reader_number(reader, $initial_value, @4)->expr->constant;
  }
;

global:
  NAME '(' NUMBER ')' {
    if (strcmp($NAME->text, "global") != 0)
      diagnostics_error(reader->diagnostics, @NAME, "expected 'global', 'function' or 'procedure'");
    $$ = reader_global(reader, $NUMBER->number, @$);
  }
;

stated_sort: %empty { $$ = NULL; } | ':' NAME { $$ = $2; };

initial_value: %empty { $$ = 0; } | BECOMES integer { $$ = $2; };

integer: NUMBER { $$ = $1->number; } | '-' NUMBER { $$ = -$2->number; };

/* Routines */

routines: %empty | routines routine;

routine:
  heading locals block ';' { reader_end_routine(reader, $block, @block); }
| heading NAME ';' {
    if (strcmp($NAME->text, "external") != 0)
      diagnostics_error(reader->diagnostics, @NAME, "expected 'var', 'begin' or 'external'");
    reader_end_routine(reader, NULL, @NAME);
  }
;

heading:
  ROUTINE NAME { reader_start_routine(reader, $NAME); } '(' formals ')' stated_sort ';' {
    reader_end_heading(reader, $stated_sort);
  }
;

formals: %empty | names;

locals: %empty | VAR | VAR names ';';

names: declaration | names ',' declaration | names ';' declaration;

declaration:
  NAME stated_sort { reader_state_sort(reader, reader_declare(reader, $NAME), $stated_sort); }
;

/* Statements */

block:
  block_start END                { $$ = close_block(reader, $1); }
| block_start statements END     { $$ = close_block(reader, $1); }
| block_start statements ';' END { $$ = close_block(reader, $1); }
;

block_start: BEGIN { $$ = reader->statements->len; };

statements:
  statement                { upp_append(reader->statements, $1); }
| statements ';' statement { upp_append(reader->statements, $3); }
;

statement:
  block
| operand              { $$ = reader_action(reader, $1); }
| operand BECOMES expr { $$ = reader_assignment(reader, $1, $3); }
| IF expr THEN advice statement %prec THEN {
    $$ = advised(upp_if(reader->arena, $2->expr, $5, upp_empty(reader->arena), @$.begin), $advice);
  }
| IF expr THEN advice statement ELSE statement {
    $$ = advised(upp_if(reader->arena, $2->expr, $5, $7, @$.begin), $advice);
  }
| WHILE expr DO advice statement {
    $$ = advised(upp_while(reader->arena, $2->expr, $5, @$.begin), $advice);
  }
| REPEAT block UNTIL expr %prec UNTIL {
    $$ = upp_repeat(reader->arena, $2, $4->expr, upp_empty(reader->arena), @$.begin);
  }
| REPEAT block UNTIL expr STEP statement {
    $$ = upp_repeat(reader->arena, $2, $4->expr, $6, @$.begin);
  }
| error       { $$ = upp_empty(reader->arena); }
| error block { $$ = $2; }
;

advice: %empty { $$ = false; } | ADVICE { $$ = true; };

/* Expressions */

expr:
  operand                       { $$ = reader_value(reader, $1); }
| VALID operand                 { $$ = reader_validity(reader, $2, @$); }
| '-' expr %prec UNARY          { $$ = reader_negation(reader, $2, @$); }
| ADD_CONSTANT expr %prec UNARY { $$ = UNARY(UPP_ADD_CONSTANT, $1, $2, @$); }
| SHIFT_LEFT expr %prec UNARY   { $$ = UNARY(UPP_SHIFT_LEFT, $1, $2, @$); }
| LESS_THAN expr %prec UNARY    { $$ = UNARY(UPP_LESS_THAN, $1, $2, @$); }
| NOT expr                      { $$ = reader_unary(reader, UPP_NOT, 0, $2, @$); }
| expr PRODUCT expr             { $$ = reader_binary(reader, $2, $1, $3); }
| expr PLUS expr                { $$ = reader_binary(reader, $2, $1, $3); }
| expr '-' expr                 { $$ = reader_binary(reader, $2, $1, $3); }
| expr COMPARISON expr          { $$ = reader_binary(reader, $2, $1, $3); }
| expr AND expr                 { $$ = reader_binary(reader, $2, $1, $3); }
| expr OR expr                  { $$ = reader_binary(reader, $2, $1, $3); }
;

operand:
  NAME                   { $$ = reader_name(reader, $1); }
| NUMBER                 { $$ = reader_number(reader, $1->number, @$); }
| TRUTH                  { $$ = reader_number(reader, $1->number, @$); $$->expr->sort = UPP_FLAG; }
| '(' expr ')'           { $$ = $2; $$->range = @$; }
| NAME '(' ')'           { $$ = reader_call(reader, $1, NULL, @$); }
| NAME '(' arguments ')' { $$ = reader_call(reader, $1, $3, @$); }
| NAME '(' STRING ')'    { $$ = reader_text(reader, $1, $3->text, @$); }
| NAME '(' arguments ',' STRING ')' { $$ = reader_bytes(reader, $1, $3, $5->text, @$); }
| operand '[' integer element_sort ']' check {
    $$ = reader_access(reader, reader_value(reader, $1), $integer, $element_sort, $check, @$);
  }
;

element_sort: %empty { $$ = NULL; } | NAME;

check: %empty { $$ = false; } | '?' { $$ = true; };

arguments: expr | arguments ',' expr { $$ = $3; $$->next = $1; };

%%

/* Says what could have come, leaving out the operators that could go on with an expression. */
static void describe_expected(const yypcontext_t *context, GString *out) {
  yysymbol_kind_t symbols[YYNTOKENS];
  int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
  for (int i = 0; i < count; i++) {
    const char *name = yysymbol_name(symbols[i]);
    const char *whole = symbols[i] == YYSYMBOL_IF    ? "a statement"
                        : symbols[i] == YYSYMBOL_NOT ? "an expression"
                                                     : NULL;
    if (whole) {
      g_string_assign(out, whole);
      return;
    }
    if (!g_ascii_isupper(*name) && !(*name == '\'' && strchr("-[?.", name[1])))
      g_string_append_printf(out, "%s%s", out->len ? " or " : "", name);
  }
}

static int yyreport_syntax_error(const yypcontext_t *context, UppReader *reader) {
  const UppToken *found = &g_array_index(reader->tokens, UppToken, reader->next_token - 1);
  g_autoptr(GString) expected = g_string_new("");
  describe_expected(context, expected);
  if (reader->next_token > 1 && found[-1].kind == '[')
    diagnostics_error(reader->diagnostics, found->range,
                      "only a constant goes between brackets; write 'a[i]' as '(a + 4 * i)[0]'");
  else if (found->kind == UPP_TOKEN_YYEOF)
    diagnostics_error(reader->diagnostics, found->range, "expected %s before the end of the file",
                      expected->str);
  else
    diagnostics_error(reader->diagnostics, found->range, "expected %s before '%.40s'",
                      expected->str, found->text);
  return 0;
}
