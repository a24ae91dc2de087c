/* The grammar. It is a push parser: parse.c feeds it, and repair.c mends the usual slips before
 * they reach it. The `error` rules below recover from the rest. */

%require "3.6"
%define api.pure full
%define api.push-pull push
%define api.prefix {pp_grammar_}
%define api.token.prefix {PP_TOKEN_}
%define api.value.type union
%define api.location.type {Range}
%define parse.error custom
%define parse.lac full
%locations
%expect 0
%parse-param {Parser *parser}

%code requires {
#include "frontend/pp/pp.h"

typedef struct Parser Parser;

typedef struct { PpVariable *first, *last; } PpVariableList;
typedef struct { PpRoutine *first, *last; } PpRoutineList;
typedef struct { PpStmt *first, *last, *before_last; Range semicolon; } PpStmtList;
typedef struct { PpExpr *first, *last; } PpExprList;
}

%code {
#include "frontend/syntax/parser.h"

#include <string.h>

/* No level of nesting takes more than 10 entries. */
#define YYMAXDEPTH (10 * PP_MAX_NESTING)

#define YYLLOC_DEFAULT(whole, parts, count)                                                        \
  ((whole) = (Range){(count) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end,                  \
                     YYRHSLOC(parts, count).end})

#define NEW(Type, ...) ARENA_NEW(parser->arena, Type, __VA_ARGS__)
#define EXPR(kind, whole, at, ...)                                                                 \
  NEW(PpExpr, kind, .range = whole, .position = (at).begin, __VA_ARGS__)
#define BINARY(op, left, right, whole, at) EXPR(PP_BINARY, whole, at, .binary = {op, false, left, right})
#define STMT(kind, whole, ...) NEW(PpStmt, kind, .range = whole, __VA_ARGS__)
#define BARE_CALL(text, whole) NEW(PpCall, .name = {text, whole})
#define EMPTY_BLOCK(whole) STMT(PP_BLOCK, whole, .block = {.is_nothing = false})

/* Appends the list from `head` to `tail`, which may be empty. */
#define APPEND(list, head, tail)                                                                   \
  do {                                                                                             \
    if (head) {                                                                                    \
      *((list).last ? &(list).last->next : &(list).first) = (head);                                \
      (list).last = (tail);                                                                        \
    }                                                                                              \
  } while (0)

/* The empty statement before `end` is only a final ';', or an empty block. */
static PpStmt *block_of(Parser *parser, PpStmtList list, Range whole) {
  bool ends_empty = list.last->kind == PP_BLOCK && list.last->block.is_nothing;
  if (ends_empty)
    *(list.before_last ? &list.before_last->next : &list.first) = NULL;
  PpStmt *block = STMT(PP_BLOCK, whole, .block = {.statements = list.first});
  if (ends_empty)
    block->block.last_semicolon = list.semicolon;
  return block;
}

/* Syntax errors go to yyreport_syntax_error, so only a full stack comes here. */
static void yyerror(const Range *range, Parser *parser, const char *message) {
  (void)message;
  parser_report_nesting(parser, *range);
}
}

%token <const char *> NAME BUILTIN NUMBER STRING
%token AND ARRAY BEGIN BOOLEAN BYTE CONST DIV DO DOWNTO ELSE END EXTERNAL FALSE FOR FUNCTION IF INTEGER
%token LONGINT MOD NEW NOT OF OR PROCEDURE PROGRAM REPEAT THEN TO TRUE UNTIL VAR WHILE
%token BECOMES LESS_EQUAL GREATER_EQUAL NOT_EQUAL
/* What was already reported: an operand, a type, and a string that swallowed its line. */
%token INVALID INVALID_TYPE OPEN_STRING
/* The grammar never gets one. */
%token COMMENT

%precedence THEN
%precedence ELSE
%left OR
%left AND
%precedence NOT
%nonassoc '<' LESS_EQUAL '>' GREATER_EQUAL '=' NOT_EQUAL
%left '+' '-'
%left '*' '/' DIV MOD
%precedence UNARY_MINUS

%type <PpName> name program_name callee
%type <PpType> type element_type
%type <PpVariable *> definition
%type <PpVariableList> constants definitions variables declarations declaration binding names formals bindings
%type <PpRoutineList> routines
%type <PpRoutine *> routine heading
%type <PpStmtList> statements
%type <PpStmt *> block statement
%type <PpExprList> arguments
%type <PpExpr *> expr operand variable element condition
%type <PpCall *> call
%type <int> direction

%%

program:
  PROGRAM program_name constants variables routines block '.' {
    PpRoutine *main = NEW(PpRoutine, .name = {"_main", @block}, .range = @block, .body = $block);
    APPEND($routines, main, main);
    parser->program = NEW(PpProgram, .source = parser->source, .name = $program_name,
                          .constants = $constants.first, .globals = $variables.first,
                          .routines = $routines.first, .main = main);
  }
;

program_name:
  %empty   { $$ = (PpName){0}; }
| name ';'
;

name: NAME { $$ = (PpName){$1, @1}; };

/* Declarations */

constants:
  %empty            { $$ = (PpVariableList){0}; }
| CONST definitions { $$ = $2; }
;

definitions:
  definition             { $$.first = $$.last = $1; }
| definitions definition { $$ = $1; APPEND($$, $2, $2); }
;

definition: name '=' condition ';' { $$ = NEW(PpVariable, .name = $name, .definition = $condition); };

variables:
  %empty           { $$ = (PpVariableList){0}; }
| VAR declarations { $$ = $2; }
;

declarations:
  declaration
| declarations declaration { $$ = $1; APPEND($$, $2.first, $2.last); }
;

declaration:
  binding ';'
| error ';'   { $$ = (PpVariableList){0}; yyerrok; }
;

binding:
  names ':' type {
    $$ = $names;
    for (PpVariable *variable = $$.first; variable; variable = variable->next)
      variable->type = $type;
  }
;

names:
  name           { $$.first = $$.last = NEW(PpVariable, .name = $name); }
| names ',' name { PpVariable *next = NEW(PpVariable, .name = $name); $$ = $1; APPEND($$, next, next); }
;

type:
  INTEGER       { $$ = PP_INTEGER; }
| BOOLEAN       { $$ = PP_BOOLEAN; }
| INVALID_TYPE  { $$ = PP_ERROR; }
| ARRAY OF element_type { $$ = $3; $$.dimensions += $3.base != PP_TYPE_ERROR; }
;

element_type: type | BYTE { $$ = (PpType){PP_TYPE_BYTE, 0}; };

routines:
  %empty           { $$ = (PpRoutineList){0}; }
| routines routine { $$ = $1; APPEND($$, $2, $2); }
;

routine:
  heading ';' constants variables block ';' {
    $$ = $heading;
    $$->constants = $constants.first;
    $$->locals = $variables.first;
    $$->body = $block;
    $$->range = @$;
  }
| heading ';' EXTERNAL ';' { $$ = $heading; $$->range = @$; }
;

heading:
  PROCEDURE name formals { $$ = NEW(PpRoutine, .name = $name, .formals = $formals.first); }
| FUNCTION name formals ':' type {
    $$ = NEW(PpRoutine, .name = $name, .formals = $formals.first,
             .result = NEW(PpVariable, .name = $name, .type = $type));
  }
;

formals:
  '(' ')'          { $$ = (PpVariableList){0}; }
| '(' bindings ')' { $$ = $2; }
| '(' error ')'    { $$ = (PpVariableList){0}; }
;

bindings:
  binding
| bindings ';' binding { $$ = $1; APPEND($$, $3.first, $3.last); }
;

/* Statements */

block: BEGIN statements END { $$ = block_of(parser, $statements, @$); };

statements:
  statement                { $$ = (PpStmtList){.first = $1, .last = $1}; }
| statements ';' statement { $$ = $1; $$.semicolon = @2; $$.before_last = $$.last; APPEND($$, $3, $3); }
;

statement:
  %empty                  { $$ = STMT(PP_BLOCK, @$, .block = {.is_nothing = true}); }
| block
| call                    { $$ = STMT(PP_CALL_STATEMENT, @$, .call = $1); }
| NAME                    { $$ = STMT(PP_CALL_STATEMENT, @$, .call = BARE_CALL($1, @1)); }
| BUILTIN                 { $$ = STMT(PP_CALL_STATEMENT, @$, .call = BARE_CALL($1, @1)); }
| variable BECOMES expr   { $$ = STMT(PP_ASSIGN, @$, .assign = {$1, $3}); }
| element BECOMES expr    { $$ = STMT(PP_ASSIGN, @$, .assign = {$1, $3}); }
| IF condition THEN statement                { $$ = STMT(PP_IF, @$, .branch = {$2, $4, NULL}); }
| IF condition THEN statement ELSE statement { $$ = STMT(PP_IF, @$, .branch = {$2, $4, $6}); }
| WHILE condition DO statement               { $$ = STMT(PP_WHILE, @$, .loop = {$2, $4}); }
| REPEAT statements UNTIL condition {
    $$ = STMT(PP_REPEAT, @$, .loop = {$condition, block_of(parser, $statements, @statements)});
  }
| FOR variable BECOMES expr direction expr DO statement {
    $$ = STMT(PP_FOR, @$, .count = {$2, $4, $6, $direction, $8, false});
  }
| FOR error DO statement  { $$ = $4; }
| error                   { $$ = EMPTY_BLOCK(@$); }
| error block             { $$ = $2; }
;

direction:
  TO     { $$ = 1; }
| DOWNTO { $$ = -1; }
;

condition:
  expr
| error { $$ = EXPR(PP_INVALID, @$, @1, .next = NULL); }
;

/* Expressions */

expr:
  operand
| '-' expr %prec UNARY_MINUS { $$ = EXPR(PP_NEGATE, @$, @1, .operand = $2); }
| NOT expr                   { $$ = EXPR(PP_NOT, @$, @1, .operand = $2); }
| expr '+' expr              { $$ = BINARY(OP_ADD, $1, $3, @$, @2); }
| expr '-' expr              { $$ = BINARY(OP_SUBTRACT, $1, $3, @$, @2); }
| expr '*' expr              { $$ = BINARY(OP_MULTIPLY, $1, $3, @$, @2); }
| expr '/' expr              { $$ = BINARY(OP_DIVIDE, $1, $3, @$, @2); }
| expr DIV expr              { $$ = BINARY(OP_DIVIDE, $1, $3, @$, @2); $$->binary.is_spelled_div = true; }
| expr MOD expr              { $$ = BINARY(OP_MODULO, $1, $3, @$, @2); }
| expr '<' expr              { $$ = BINARY(OP_LESS, $1, $3, @$, @2); }
| expr LESS_EQUAL expr       { $$ = BINARY(OP_LESS_EQUAL, $1, $3, @$, @2); }
| expr '>' expr              { $$ = BINARY(OP_GREATER, $1, $3, @$, @2); }
| expr GREATER_EQUAL expr    { $$ = BINARY(OP_GREATER_EQUAL, $1, $3, @$, @2); }
| expr '=' expr              { $$ = BINARY(OP_EQUAL, $1, $3, @$, @2); }
| expr NOT_EQUAL expr        { $$ = BINARY(OP_NOT_EQUAL, $1, $3, @$, @2); }
| expr AND expr              { $$ = BINARY(OP_AND, $1, $3, @$, @2); }
| expr OR expr               { $$ = BINARY(OP_OR, $1, $3, @$, @2); }
| BUILTIN                    { $$ = EXPR(PP_CALL, @$, @1, .call = BARE_CALL($1, @1)); }
;

operand:
  variable
| element
| call         { $$ = EXPR(PP_CALL, @$, @1, .call = $1); }
| '(' expr ')' { $$ = $2; $$->range = @$; }
| TRUE         { $$ = EXPR(PP_TRUTH, @$, @1, .truth = true); }
| FALSE        { $$ = EXPR(PP_TRUTH, @$, @1, .truth = false); }
| STRING       { $$ = EXPR(PP_STRING, @$, @1, .string = $1); }
| INVALID      { $$ = EXPR(PP_INVALID, @$, @1, .next = NULL); }
| NUMBER {
    int64_t value = token_number_value($1);
    bool needs_minus = value > INT32_MAX && g_ascii_isdigit($1[1]);
    $$ = EXPR(PP_NUMBER, @$, @1, .number = {wrap32(value), $1, needs_minus});
  }
| NEW ARRAY OF element_type '[' expr ']' {
    $$ = EXPR(PP_NEW, @$, @1, .allocation = {$element_type, $expr});
  }
;

variable: NAME { $$ = EXPR(PP_VARIABLE, @$, @1, .variable = {.name = $1}); };

element: operand '[' expr ']' { $$ = EXPR(PP_INDEX, @$, @2, .element = {$1, $3}); };

call:
  callee '(' ')'           { $$ = NEW(PpCall, .name = $1, .has_parentheses = true); }
| callee '(' arguments ')' { $$ = NEW(PpCall, .name = $1, .arguments = $3.first, .has_parentheses = true); }
;

callee:
  NAME    { $$ = (PpName){$1, @1}; }
| BUILTIN { $$ = (PpName){$1, @1}; }
;

arguments:
  expr               { $$.first = $$.last = $1; }
| arguments ',' expr { $$ = $1; APPEND($$, $3, $3); }
;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
  (void)context;
  (void)yypcontext_expected_tokens; /* syntax_error.c asks parser_accepts instead */
  parser->saw_syntax_error = true;
  return 0;
}

/* Named tokens have their kinds and their symbols in the same order; a character is its own kind. */
static int kind_of(yysymbol_kind_t symbol) {
  const char *name = yysymbol_name(symbol);
  if (symbol == YYSYMBOL_YYEOF)
    return PP_TOKEN_YYEOF;
  return name[0] == '\'' ? name[1] : PP_TOKEN_NAME + (int)symbol - YYSYMBOL_NAME;
}

void grammar_find_expected(pp_grammar_pstate *state, bool is_expected[TOKEN_KIND_COUNT]) {
  yysymbol_kind_t symbols[YYNTOKENS];
  memset(is_expected, false, TOKEN_KIND_COUNT);
  for (int i = yypstate_expected_tokens(state, symbols, YYNTOKENS); i-- > 0;)
    is_expected[kind_of(symbols[i])] = true;
}
