/* The tokens of MIPS assembly. */

%option reentrant noyywrap nodefault noinput nounput never-interactive 8bit warn
%option prefix="mips_scanner_" extra-type="MipsReader *"

%{
#include "irgen/target/mips/registers.h"
#include "irgen/tools/machine/assembler/grammar.h"

#define YY_USER_ACTION                                                                             \
  yyextra->place.range.begin = yyextra->place.range.end;                                           \
  yyextra->place.range.end = position_advance(yyextra->place.range.begin, yytext, yyleng);

#define FAIL(...) (image_error(yyextra->image, yyextra->place, __VA_ARGS__), ADD(MIPS_TOKEN_MIPS_GRAMMAR_error, 0))
#define ADD(kind, number) add(yyextra, kind, yytext, number)

static MipsToken *add(MipsReader *reader, int kind, const char *text, int64_t number) {
  MipsToken token = {kind, arena_string(reader->image->arena, text, strlen(text)), reader->place,
                     .number = number};
  g_array_append_val(reader->tokens, token);
  return &g_array_index(reader->tokens, MipsToken, reader->tokens->len - 1);
}

// A sign that touches the operand before it, as in `table-4`, is an operator.
static bool touches_operand(const MipsReader *reader) {
  const MipsToken *latest =
      reader->tokens->len ? &g_array_index(reader->tokens, MipsToken, reader->tokens->len - 1) : NULL;
  return latest && latest->place.range.end.offset == reader->place.range.begin.offset &&
         (latest->kind == MIPS_TOKEN_NAME || latest->kind == MIPS_TOKEN_NUMBER);
}

static void add_number(MipsReader *reader, const char *text) {
  if ((*text == '-' || *text == '+') && touches_operand(reader)) {
    add(reader, *text, *text == '-' ? "-" : "+", 0);
    text++;
  }
  const char *digits = text + strspn(text, "+-");
  int base = *digits != '0' || !digits[1] ? 10 : g_ascii_tolower(digits[1]) == 'x' ? 16
             : strpbrk(digits, "89") ? 10 : 8;
  int64_t value = g_ascii_strtoll(text, NULL, base);
  if (base == 8 && ABS(value) > 7)
    diagnostics_warning(image_diagnostics(reader->image, reader->place.source), reader->place.range,
                        "MARS takes this for an octal number, as ppc does, but SPIM does not");
  bool fits = value >= INT32_MIN && value <= UINT32_MAX;
  if (!fits)
    image_error(reader->image, reader->place, "this number does not fit in 32 bits");
  add(reader, MIPS_TOKEN_NUMBER, text, fits ? wrap32(value) : 0);
}

// The escapes are C's. Returns what stands between the quotes.
static GString *unescape(const char *text) {
  GString *bytes = g_string_new("");
  for (const char *at = text + 1, *end = text + strlen(text) - 1; at < end; at++) {
    if (*at != '\\') {
      g_string_append_c(bytes, *at);
      continue;
    }
    size_t digits = MIN(strspn(at + 1, "01234567"), 3);
    size_t length = digits == 3 ? 3 : 1;
    g_autofree char *escape = g_strndup(at, 1 + length), *meaning = g_strcompress(escape);
    g_string_append_c(bytes, *meaning);
    at += length;
  }
  return bytes;
}

static void add_string(MipsReader *reader, const char *text) {
  g_autoptr(GString) bytes = unescape(text);
  add(reader, MIPS_TOKEN_STRING, text, (int64_t)bytes->len)->bytes =
      arena_string(reader->image->arena, bytes->str, bytes->len);
}

static void add_character(MipsReader *reader, const char *text) {
  g_autoptr(GString) bytes = unescape(text);
  add(reader, MIPS_TOKEN_NUMBER, text,
      bytes->len == 1 ? (uint8_t)*bytes->str : g_utf8_get_char(bytes->str));
}

// SPIM's labels and MARS's parameters may start with a dollar sign too.
static void add_register(MipsReader *reader, const char *text) {
  g_autofree char *name = g_ascii_strdown(text, -1);
  bool is_number = strspn(name + 1, G_CSET_DIGITS) == strlen(name + 1) && strlen(name) <= 3;
  int number = strcmp(name, "$s8") == 0               ? MIPS_FP
               : is_number || !g_ascii_isdigit(name[1]) ? mips_register_number(name) : -1;
  bool is_register = number >= 0 && number < MIPS_REGISTER_COUNT;
  add(reader, is_register ? MIPS_TOKEN_REGISTER : MIPS_TOKEN_NAME, text, is_register ? number : 0);
}
%}

ACCENTED  [\xC3-\xDF][\x80-\xBF]
WIDE      [\xC2-\xF4][\x80-\xBF]+
LETTER    [A-Za-z_.]|{ACCENTED}
REST      ({LETTER}|[0-9$])*

%%

([ \t\f\v\x1A]|\xC2\xA0|\xE2\x80\xAF)+    {}
(#[^\n]*)?\n                        { yytext[yyleng - 1] = '\0'; ADD(MIPS_TOKEN_LINE_END, 0); }
#[^\n]*                             { ADD(MIPS_TOKEN_LINE_END, 0); }
";"                                 { add(yyextra, MIPS_TOKEN_LINE_END, "", 0); }
[,():=+*/-]                         { ADD(*yytext, 0); }

"$f"[0-9]+                          |
[-+]?[0-9]+("."[0-9]*)?[eE][-+]?[0-9]+  |
[-+]?[0-9]+"."[0-9]*                { ADD(MIPS_TOKEN_FLOAT, 0); }
[-+]?([0-9]+|0[xX][0-9a-fA-F]+)     { add_number(yyextra, yytext); }
[0-9]{REST}                         { FAIL("'%s' is neither a number nor a name", yytext); }
"$"{REST}                           { add_register(yyextra, yytext); }
"%"?{LETTER}{REST}                  { ADD(MIPS_TOKEN_NAME, 0); }

\"([^"\\\n\0]|\\[^\n\0])*\"         { add_string(yyextra, yytext); }
'([^'\\\n\0]|\\[^\n\0]|\\[0-7]{3}|{WIDE})'  { add_character(yyextra, yytext); }
\"([^"\\\n]|\\.)*\\?                { FAIL("this string has no closing quote on its line"); }
'[^'\n]*'?                          { FAIL("single quotes hold one character; a string takes double quotes"); }
(\xE2\x80[\x98\x99\x9C\x9D]|\xC2\xAB)[^\n]*  { FAIL("a word processor has changed this quote; use a straight one"); }
("//"|"/*")[^\n]*                   { FAIL("a comment starts with '#'"); }
{WIDE}|.                            { FAIL("this character has no meaning in MIPS assembly"); }

%%

GArray *mips_scan(Image *image, const Source *source) {
  Position start = {0, 1, 1};
  MipsReader reader = {image, .tokens = g_array_new(false, false, sizeof(MipsToken)),
                       .place = {source, {start, start}}};
  yyscan_t scanner;
  mips_scanner_lex_init_extra(&reader, &scanner);
  mips_scanner__scan_bytes(source->text, source->length, scanner);
  mips_scanner_lex(scanner);
  mips_scanner_lex_destroy(scanner);
  reader.place.range.begin = reader.place.range.end;
  add(&reader, MIPS_TOKEN_LINE_END, "", 0);
  return reader.tokens;
}
