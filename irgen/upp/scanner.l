/* UPP's scanner. The course's programs may give a variable any name that PP allows, so the words
 * that ppc adds are keywords only where a name could not stand. */

%option reentrant noyywrap nodefault noinput nounput never-interactive 8bit warn
%option prefix="upp_scanner_" extra-type="UppReader *"

%{
#include "irgen/upp/grammar.h"

#define YY_USER_ACTION                                                                             \
  yyextra->range.begin = yyextra->range.end;                                                       \
  yyextra->range.end = position_advance(yyextra->range.begin, yytext, yyleng);

static UppToken *latest(const UppReader *reader) {
  return &g_array_index(reader->tokens, UppToken, reader->tokens->len - 1);
}

static UppToken *add(UppReader *reader, int kind, const char *text, int64_t number) {
  UppToken token = {kind, reader->range, arena_string(reader->arena, text, strlen(text)), number};
  g_array_append_val(reader->tokens, token);
  return latest(reader);
}

static int64_t number_in(const char *text) {
  text += strcspn(text, "-0123456789");
  return g_ascii_strtoll(text, NULL, g_str_has_prefix(text, "0x") ? 16 : 10);
}

static bool follows_operand(const UppReader *reader) {
  int kind = reader->tokens->len ? latest(reader)->kind : 0;
  return kind == UPP_TOKEN_NAME || kind == UPP_TOKEN_NUMBER || kind == UPP_TOKEN_TRUTH ||
         kind == UPP_TOKEN_END || kind == ')' || kind == ']' || kind == '?';
}

// Only the course's dialect gives the size of the globals right after `program`.
static bool is_course_dialect(const UppReader *reader) {
  return reader->tokens->len > 1 &&
         strcmp(g_array_index(reader->tokens, UppToken, 1).text, "globals") == 0;
}

static void add_string(UppReader *reader, const char *text, int length) {
  g_autoptr(GString) contents = g_string_new_len(text + 1, length - 2);
  if (strlen(contents->str) != contents->len)
    diagnostics_error(reader->diagnostics, reader->range, "a string cannot hold a zero byte");
  g_string_replace(contents, "''", "'", 0);
  add(reader, UPP_TOKEN_STRING, contents->str, 0);
}

static void add_global_name(UppReader *reader, const char *text) {
  const char *name = strstr(text, " is ") + strlen(" is ");
  add(reader, UPP_TOKEN_GLOBAL_NAME, "", number_in(text))->text =
      arena_string(reader->arena, name, strcspn(name, " "));
}

#define ADD(kind) add(yyextra, kind, yytext, 0)
#define ADD_WITH(kind, number) add(yyextra, kind, yytext, number)
#define ADD_IF(test, kind, number) add(yyextra, (test) ? (kind) : UPP_TOKEN_NAME, yytext, number)
#define FAIL(...) diagnostics_error(yyextra->diagnostics, yyextra->range, __VA_ARGS__)
#define LATEST_IS(wanted) (yyextra->tokens->len && latest(yyextra)->kind == (wanted))
%}

%x COMMENT

space   [ \t\n\f\v]|\xC2\xA0
name    [A-Za-z_][A-Za-z0-9_]*("."[A-Za-z0-9_]+)*
number  [0-9]+|0x[0-9A-Fa-f]+

%%

{space}+|"//".*                   {}
"{ global("[0-9]+") is "{name}" }" {
                                  if (yyextra->tokens->len && !yyextra->is_past_header)
                                    add_global_name(yyextra, yytext); }
"{ in vectors }"                  if (LATEST_IS(UPP_TOKEN_DO)) ADD(UPP_TOKEN_ADVICE);
"{ with no branch }"              if (LATEST_IS(UPP_TOKEN_THEN)) ADD(UPP_TOKEN_ADVICE);
"{"                               { yyextra->comment_depth = 1; BEGIN(COMMENT); }
<COMMENT>{
  "{"                             yyextra->comment_depth++;
  "}"                             if (--yyextra->comment_depth == 0) BEGIN(INITIAL);
  [^{}]+                          {}
  <<EOF>>                         { FAIL("a comment is never closed"); yyterminate(); }
}

"program"                         ADD(UPP_TOKEN_PROGRAM);
"function"|"procedure"            { ADD_WITH(UPP_TOKEN_ROUTINE, yytext[0] == 'f');
                                    yyextra->is_past_header = true; }
"var"                             ADD(UPP_TOKEN_VAR);
"begin"                           ADD(UPP_TOKEN_BEGIN);
"end"                             ADD(UPP_TOKEN_END);
"if"                              ADD(UPP_TOKEN_IF);
"then"                            ADD(UPP_TOKEN_THEN);
"else"                            ADD(UPP_TOKEN_ELSE);
"while"                           ADD(UPP_TOKEN_WHILE);
"do"                              ADD(UPP_TOKEN_DO);
"not"                             ADD(UPP_TOKEN_NOT);
"and"                             ADD_WITH(UPP_TOKEN_AND, OP_AND);
"or"                              ADD_WITH(UPP_TOKEN_OR, OP_OR);
"true"|"false"                    ADD_WITH(UPP_TOKEN_TRUTH, yytext[0] == 't');
"repeat"/{space}+"begin"          ADD(UPP_TOKEN_REPEAT);
"until"                           ADD_IF(follows_operand(yyextra), UPP_TOKEN_UNTIL, 0);
"step"                            ADD_IF(follows_operand(yyextra), UPP_TOKEN_STEP, 0);
"mod"                             ADD_IF(follows_operand(yyextra), UPP_TOKEN_PRODUCT, OP_MODULO);
"valid"                           ADD_IF(!is_course_dialect(yyextra), UPP_TOKEN_VALID, 0);
{name}|\"{name}\"                 ADD(UPP_TOKEN_NAME);
{number}                          ADD_WITH(UPP_TOKEN_NUMBER, number_in(yytext));
'([^'\n]|'')*'                    add_string(yyextra, yytext, yyleng);
'([^'\n]|'')*                     FAIL("this string is never closed");

"("{space}*-?{number}{space}*"+"{space}*")"  ADD_WITH(UPP_TOKEN_ADD_CONSTANT, number_in(yytext));
"("{space}*"<<"{space}*-?{number}{space}*")" ADD_WITH(UPP_TOKEN_SHIFT_LEFT, number_in(yytext));
"("{space}*"<"{space}*-?{number}{space}*")"  ADD_WITH(UPP_TOKEN_LESS_THAN, number_in(yytext));
"+"|"+!"                          ADD_WITH(UPP_TOKEN_PLUS, OP_ADD);
"-"                               ADD_WITH('-', OP_SUBTRACT);
"*"                               ADD_WITH(UPP_TOKEN_PRODUCT, OP_MULTIPLY);
"/"|"/?"                          ADD_WITH(UPP_TOKEN_PRODUCT, OP_DIVIDE);
"mod?"                            ADD_WITH(UPP_TOKEN_PRODUCT, OP_MODULO);
"<"                               ADD_WITH(UPP_TOKEN_COMPARISON, OP_LESS);
"<="                              ADD_WITH(UPP_TOKEN_COMPARISON, OP_LESS_EQUAL);
">"                               ADD_WITH(UPP_TOKEN_COMPARISON, OP_GREATER);
">="                              ADD_WITH(UPP_TOKEN_COMPARISON, OP_GREATER_EQUAL);
"="                               ADD_WITH(UPP_TOKEN_COMPARISON, OP_EQUAL);
"<>"                              ADD_WITH(UPP_TOKEN_COMPARISON, OP_NOT_EQUAL);
":="                              ADD(UPP_TOKEN_BECOMES);
[()\[\],:;?.]                     ADD(yytext[0]);
"<<"                              FAIL("a shift is by a constant, and is written '(<< 2)e'");
[\x00-\x7F]|[\xC0-\xFF][\x80-\xBF]+|[\x80-\xFF] {
                                  FAIL("this character has no meaning in UPP"); }

%%

void upp_scan(UppReader *reader) {
  const Source *source = reader->program->source;
  reader->range.end = (Position){0, 1, 1};
  yyscan_t scanner;
  yylex_init_extra(reader, &scanner);
  yy_scan_bytes(source->text, source->length, scanner);
  yylex(scanner);
  yylex_destroy(scanner);
  Position end = reader->tokens->len ? latest(reader)->range.end : (Position){0, 1, 1};
  reader->range = (Range){end, end};
  add(reader, UPP_TOKEN_YYEOF, "", 0);
}
