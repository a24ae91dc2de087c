/* The scanner. Its input is UTF-8 with LF line ends. It also knows the spellings of other
 * languages and of word processors, so that it can say what to type instead. */

%option reentrant noyywrap nodefault noinput nounput never-interactive 8bit warn
%option prefix="pp_scanner_" extra-type="Lexer *"

%{
#include "frontend/syntax/grammar.h"
#include "frontend/syntax/token.h"

#define YY_USER_ACTION                                                                             \
  yyextra->range.begin = yyextra->range.end;                                                       \
  yyextra->range.end = position_advance(yyextra->range.begin, yytext, yyleng);

#define ADD(kind) lexer_add(yyextra, kind, yytext)
#define MISSPELT(kind, message) lexer_add_misspelling(yyextra, kind, message)
#define MISTAKE(kind, message) lexer_add_mistake(yyextra, kind, message)

static void open_comment(Lexer *lexer) {
  if (lexer->comment_depth++ == 0)
    lexer->comment_opening = lexer->range;
}

static bool close_comment(Lexer *lexer) {
  if (--lexer->comment_depth == 0)
    lexer_add_comment(lexer, lexer->comment_opening.begin);
  return lexer->comment_depth == 0;
}

static void report_open_comment(Lexer *lexer, const char *advice) {
  diagnostics_error(lexer->diagnostics, lexer->comment_opening, "this comment is never closed; %s",
                    advice);
  lexer->is_truncated = true;
}
%}

%x BRACE_COMMENT STAR_COMMENT

character      [\x00-\x7F]|[\xC0-\xFF][\x80-\xBF]+
letter         [A-Za-z_]|\xC3[\x80-\x96\x98-\xB6\xB8-\xBF]|\xC5[\x92\x93]
no_break_space \xC2\xA0|\xE2\x80\xAF
 /* Unicode's four, and the same as Windows-1252 bytes. */
curly_quote    \xE2\x80[\x98\x99\x9C\x9D]|\xC2[\x91-\x94]
long_dash      \xE2\x80[\x93\x94]|\xE2\x88\x92|\xC2\x96

%%

([ \t\n\f\v]|{no_break_space})+ {}

"//".*                   { lexer_note_addition(yyextra, "'//' comments");
                           lexer_add_comment(yyextra, yyextra->range.begin); }

"{"                      { open_comment(yyextra); BEGIN(BRACE_COMMENT); }
<BRACE_COMMENT>{
  "{"                    open_comment(yyextra);
  "}"                    if (close_comment(yyextra)) BEGIN(INITIAL);
  [^{}]+                 {}
  <<EOF>>                { report_open_comment(yyextra, "comments nest, so each '{' needs its '}'");
                           yyterminate(); }
}

"(*"                     { lexer_note_addition(yyextra, "'(* *)' comments");
                           open_comment(yyextra); BEGIN(STAR_COMMENT); }
<STAR_COMMENT>{
  "*)"                   { close_comment(yyextra); BEGIN(INITIAL); }
  [^*]+|"*"              {}
  <<EOF>>                { report_open_comment(yyextra, "add '*)'"); yyterminate(); }
}

{letter}({letter}|[0-9])* { int taken = lexer_add_word(yyextra, yytext); yyless(taken); }
[0-9][0-9A-Za-z_]*       { int taken = lexer_add_number(yyextra, yytext); yyless(taken); }
'([^'\n]|'')*'           lexer_add_string(yyextra, yytext, yyleng);
'([^'\n]|'')*('{letter}[^'\n]*)+' {
                         MISTAKE(PP_TOKEN_INVALID, "inside a string, an apostrophe is typed twice, as in 'l''entier'"); }

":="                     ADD(PP_TOKEN_BECOMES);
"<="                     ADD(PP_TOKEN_LESS_EQUAL);
">="                     ADD(PP_TOKEN_GREATER_EQUAL);
"<>"                     ADD(PP_TOKEN_NOT_EQUAL);
[-+*/<>=()\[\],:;]       ADD(yytext[0]);
"."                      if (lexer_add_dot(yyextra)) yyterminate();

"=="                     MISSPELT('=', "write '=' to compare, not '=='");
"!="                     MISSPELT(PP_TOKEN_NOT_EQUAL, "write '<>' for \"differs from\", not '!='");
"=<"                     MISSPELT(PP_TOKEN_LESS_EQUAL, "write '<=', not '=<'");
"=>"                     MISSPELT(PP_TOKEN_GREATER_EQUAL, "write '>=', not '=>'");
"&&"                     MISSPELT(PP_TOKEN_AND, "write 'and', not '&&'");
"||"                     MISSPELT(PP_TOKEN_OR, "write 'or', not '||'");
"!"                      MISSPELT(PP_TOKEN_NOT, "write 'not', not '!'");
"%"                      MISSPELT(PP_TOKEN_MOD, "write 'mod' for a remainder, not '%'");
":"[ \t]+"="             MISSPELT(PP_TOKEN_BECOMES, "write ':=' with no space inside");
[-+*]"="                 MISTAKE(PP_TOKEN_BECOMES, "an assignment is written in full, as in 'n := n + 1'");
"^"|"**"                 MISTAKE('*', "there is no power operator; multiply, as in 'x * x'");
"≤"                      MISSPELT(PP_TOKEN_LESS_EQUAL, "write '<=', not '≤'");
"≥"                      MISSPELT(PP_TOKEN_GREATER_EQUAL, "write '>=', not '≥'");
"≠"                      MISSPELT(PP_TOKEN_NOT_EQUAL, "write '<>', not '≠'");
"×"                      MISSPELT('*', "write '*', not '×'");
{long_dash}              MISSPELT('-', "this is a typographic dash; retype it as '-'");
[0-9]+"."[0-9]+          MISTAKE(PP_TOKEN_INVALID, "Pseudo-Pascal has no real numbers, only integers");
\"[^"\n]*\"|"«".*"»"     MISTAKE(PP_TOKEN_INVALID, "a string goes between single quotes, as in 'text'");
{curly_quote}([^\n\xC2\xE2]|\xC2[^\x91-\x94\n])*{curly_quote} {
                         MISTAKE(PP_TOKEN_INVALID, "these are curly quotes; retype them as straight ones, as in 'text'"); }
'([^'\n]|'')*|\"[^"\n]*  MISTAKE(PP_TOKEN_OPEN_STRING, "this string is never closed; end it with ' on the same line");

{character}|[\x80-\xFF]  lexer_reject_character(yyextra, yytext);

%%

void lexer_run(Lexer *lexer) {
  lexer->tokens = g_array_new(false, false, sizeof(Token));
  lexer->range.end = (Position){0, 1, 1};
  yyscan_t scanner;
  yylex_init_extra(lexer, &scanner);
  yy_scan_bytes(lexer->source->text, lexer->source->length, scanner);
  yylex(scanner);
  yylex_destroy(scanner);
  lexer_finish(lexer);
}
