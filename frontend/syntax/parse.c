// Drives the grammar. A program is first parsed as it stands. Only if that fails is it parsed
// again with repairs, so no guess about what the user meant can affect a valid program.
#include "frontend/syntax/parse.h"

#include "frontend/syntax/parser.h"

void parser_push(Parser *parser, Token token) {
  if (parser->status != YYPUSH_MORE)
    return;
  parser->expected->is_current = false;
  PP_GRAMMAR_STYPE value = {.PP_TOKEN_NAME = token.text};
  parser->status = pp_grammar_push_parse(parser->state, token.kind, &value, &token.range, parser);
}

bool parser_accepts(const Parser *parser, int kind) {
  if (!parser->expected->is_current)
    grammar_find_expected(parser->state, parser->expected->kinds);
  parser->expected->is_current = true;
  return parser->expected->kinds[kind];
}

void parser_report_nesting(Parser *parser, Range range) {
  parser->is_too_deep = true;
  pp_report_nesting(parser->diagnostics, range);
}

static void push_until_error(Parser *parser) {
  while (parser->status == YYPUSH_MORE && !parser->saw_syntax_error)
    parser_push(parser, *parser->next++);
}

static Parser run_grammar(const Lexer *lexer, GHashTable *doubtful_names, void (*push)(Parser *)) {
  const Token *tokens = &g_array_index(lexer->tokens, Token, 0);
  Parser parser = {.arena = lexer->arena,
                   .source = lexer->source,
                   .diagnostics = lexer->diagnostics,
                   .doubtful_names = doubtful_names,
                   .first = tokens,
                   .next = tokens,
                   .state = pp_grammar_pstate_new(),
                   .expected = ARENA_ARRAY(lexer->arena, Expected, 1),
                   .status = YYPUSH_MORE};
  push(&parser);
  pp_grammar_pstate_delete(parser.state);
  return parser;
}

static void rescan(Lexer *lexer, bool splits_words) {
  g_array_unref(lexer->tokens);
  diagnostics_discard(lexer->diagnostics);
  if (lexer->comments)
    g_array_set_size(lexer->comments, 0);
  lexer->splits_words = splits_words;
  lexer_run(lexer);
}

// A core program keeps its meaning, so if reading `n1do` as `n1 do` gives a program, it wins.
static void scan(Lexer *lexer) {
  lexer_run(lexer);
  if (!lexer->saw_joined_words)
    return;
  rescan(lexer, true);
  if (!run_grammar(lexer, NULL, push_until_error).program)
    rescan(lexer, false);
}

PpProgram *pp_parse(Arena *arena, const Source *source, Standard standard,
                    Diagnostics *diagnostics) {
  g_autoptr(GHashTable) doubtful_names = g_hash_table_new(g_str_hash, g_str_equal);
  Lexer lexer = {
      .arena = arena, .source = source, .standard = standard, .diagnostics = diagnostics};
  scan(&lexer);
  g_autoptr(GArray) tokens = lexer.tokens;
  if (lexer.is_truncated)
    return NULL;
  Parser parser = run_grammar(&lexer, doubtful_names, push_until_error);
  if (parser.saw_syntax_error)
    parser = run_grammar(&lexer, doubtful_names, parser_push_with_repairs);
  if (parser.is_too_deep || !parser.program)
    return NULL;
  parser.program->case_use = lexer.case_use;
  guint count;
  g_autofree void **names = g_hash_table_get_keys_as_array(doubtful_names, &count);
  parser.program->doubtful_names = arena_copy(arena, names, count * sizeof *names);
  parser.program->doubtful_count = (int)count;
  return parser.program;
}

static int compare_tokens(const void *left, const void *right) {
  return ((const Token *)left)->range.begin.offset - ((const Token *)right)->range.begin.offset;
}

GArray *pp_tokens(Arena *arena, const Source *source) {
  g_autoptr(GArray) comments = g_array_new(false, false, sizeof(Token));
  Lexer lexer = {arena, source, STANDARD_PPC, diagnostics_new(source, WARNINGS_HIDDEN),
                 .comments = comments};
  scan(&lexer);
  diagnostics_free(lexer.diagnostics);
  g_array_set_size(lexer.tokens, lexer.tokens->len - 1); // the end of the file
  g_array_sort(g_array_append_vals(lexer.tokens, comments->data, comments->len), compare_tokens);
  return lexer.tokens;
}
