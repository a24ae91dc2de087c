// Expands `.macro`, `.eqv` and `.include`, a line at a time. It also tells the labels that start a
// line, and the word after them, from other names.
#include "irgen/tools/machine/assembler/grammar.h"

enum { DEEPEST_MACRO = 64, MOST_TOKENS = 2000000 };

typedef struct {
  const MipsToken *first, *end;
} Tokens;

typedef struct {
  GPtrArray *parameters; // their names
  Tokens body;
} Macro;

typedef struct {
  Image *image;
  const Unit *unit;
  GArray *out;
  GHashTable *macros;   // by "name/count of parameters"
  GHashTable *synonyms; // from each name of an `.eqv` to its Tokens
  int use_count, depth;
  size_t work; // the tokens seen so far
} Expander;

static void expand(Expander *expander, Tokens tokens);

static Tokens keep(const Expander *expander, const GArray *tokens) {
  MipsToken *first = ARENA_ARRAY(expander->image->arena, MipsToken, tokens->len + 1);
  for (guint i = 0; i < tokens->len; i++)
    first[i] = g_array_index(tokens, MipsToken, i);
  return (Tokens){first, first + tokens->len};
}

static bool is_word(const MipsToken *token, const char *word) {
  return token->kind == MIPS_TOKEN_NAME && g_ascii_strcasecmp(token->text, word) == 0;
}

static bool is_label(const MipsToken *token) {
  return token->kind == MIPS_TOKEN_NAME && token[1].kind == ':';
}

static const MipsToken *line_end(const MipsToken *token) {
  while (token->kind != MIPS_TOKEN_LINE_END)
    token++;
  return token;
}

// Brackets and commas around a macro's parameters or arguments are optional.
static bool is_argument(const MipsToken *token) {
  return token->kind != '(' && token->kind != ')' && token->kind != ',';
}

static char *key_of(const Expander *expander, const MipsToken *name) {
  int count = 0;
  for (const MipsToken *token = name + 1; token->kind != MIPS_TOKEN_LINE_END; token++)
    count += is_argument(token);
  return arena_printf(expander->image->arena, "%s/%d", name->text, count);
}

// Returns the end of the line that closes it.
static const MipsToken *define_macro(Expander *expander, const MipsToken *word,
                                     const MipsToken *limit) {
  const MipsToken *heading_end = line_end(word), *end = heading_end;
  while (end < limit && !is_word(end, ".end_macro"))
    end++;
  if (end == limit || word[1].kind != MIPS_TOKEN_NAME) {
    image_error(expander->image, word->place,
                end == limit ? "this macro has no '.end_macro'" : "a macro needs a name");
    return end == limit ? limit - 1 : line_end(end);
  }
  Macro *macro = ARENA_NEW(expander->image->arena, Macro, g_ptr_array_new(), {heading_end, end});
  for (const MipsToken *token = word + 2; token < heading_end; token++)
    if (is_argument(token))
      g_ptr_array_add(macro->parameters, (char *)token->text);
  g_hash_table_insert(expander->macros, key_of(expander, word + 1), macro);
  return line_end(end);
}

static void free_macro(void *macro) {
  g_ptr_array_unref(((Macro *)macro)->parameters);
}

// Each use of a macro has its own copy of the labels that the macro defines.
static GHashTable *bind_names(Expander *expander, const Macro *macro, const MipsToken *name) {
  Arena *arena = expander->image->arena;
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  expander->use_count++;
  for (const MipsToken *token = macro->body.first; token < macro->body.end; token++)
    if (is_label(token) && (token[-1].kind == MIPS_TOKEN_LINE_END || token[-1].kind == ':')) {
      MipsToken *own = arena_copy(arena, token, sizeof *token);
      own->text = arena_printf(arena, "%s_M%d", token->text, expander->use_count - 1);
      g_hash_table_insert(names, (char *)token->text, own);
    }
  guint count = 0;
  for (const MipsToken *token = name + 1; token->kind != MIPS_TOKEN_LINE_END; token++)
    if (is_argument(token))
      g_hash_table_insert(names, macro->parameters->pdata[count++], (void *)token);
  return names;
}

static void use_macro(Expander *expander, const Macro *macro, const MipsToken *name) {
  g_autoptr(GHashTable) names = bind_names(expander, macro, name);
  g_autoptr(GArray) body = g_array_new(false, false, sizeof(MipsToken));
  Place use = mips_statement_place(&(Statement){.first = name, .end = line_end(name)});
  for (const MipsToken *token = macro->body.first; token < macro->body.end; token++) {
    const MipsToken *bound = g_hash_table_lookup(names, token->text);
    MipsToken copy = bound && token->kind != MIPS_TOKEN_LINE_END ? *bound : *token;
    copy.use = use;
    g_array_append_val(body, copy);
  }
  g_array_append_vals(body, line_end(name), 1);
  expand(expander, keep(expander, body));
}

static void expand_file(Expander *expander, const Source *source) {
  if (!source)
    return;
  if (source->is_utf16 || memchr(source->text, '\0', (size_t)source->length)) {
    image_error(expander->image, (Place){.source = source}, "the file is %s",
                source->is_utf16 ? "in UTF-16; save it as UTF-8" : "binary, not assembly");
    return;
  }
  g_autoptr(GArray) tokens = mips_scan(expander->image, source);
  expand(expander, keep(expander, tokens));
}

// Returns the line with each name of an `.eqv` replaced, but for the one that it may define.
static Tokens replace_synonyms(Expander *expander, const MipsToken *first) {
  const MipsToken *end = line_end(first) + 1;
  expander->work += (size_t)(end - first);
  if (g_hash_table_size(expander->synonyms) == 0)
    return (Tokens){first, end};
  g_autoptr(GArray) line = g_array_new(false, false, sizeof(MipsToken));
  for (const MipsToken *token = first; token < end && expander->work <= MOST_TOKENS; token++) {
    bool is_replaceable = token->kind == MIPS_TOKEN_NAME && token[1].kind != '=' &&
                          !(token > first && is_word(token - 1, ".eqv"));
    const Tokens *meaning =
        is_replaceable ? g_hash_table_lookup(expander->synonyms, token->text) : NULL;
    Tokens tokens = meaning ? *meaning : (Tokens){token, token + 1};
    for (; tokens.first < tokens.end; tokens.first++, expander->work += meaning != NULL) {
      MipsToken copy = *tokens.first;
      copy.place = token->place;
      copy.use = token->use;
      g_array_append_val(line, copy);
    }
  }
  if (expander->work > MOST_TOKENS)
    g_array_append_vals(g_array_set_size(line, 0), end - 1, 1);
  return keep(expander, line);
}

static void add_as(const Expander *expander, MipsToken token, int kind) {
  token.kind = kind;
  g_array_append_val(expander->out, token);
}

// SPIM writes `name = value` where MARS writes `.eqv name value`.
static bool define_synonym(const Expander *expander, Tokens line) {
  const MipsToken *first = line.first;
  bool is_eqv = is_word(first, ".eqv") && first[1].kind == MIPS_TOKEN_NAME;
  if (!is_eqv && (first->kind != MIPS_TOKEN_NAME || first[1].kind != '='))
    return false;
  const MipsToken *meaning = first + 2 + (first[2].kind == ',');
  g_hash_table_insert(expander->synonyms, (char *)first[is_eqv].text,
                      ARENA_NEW(expander->image->arena, Tokens, meaning, line.end - 1));
  return true;
}

static void expand_line(Expander *expander, Tokens line) {
  for (; is_label(line.first); line.first += 2)
    add_as(expander, *line.first, MIPS_TOKEN_LABEL);
  const MipsToken *word = line.first;
  if (define_synonym(expander, line))
    return;
  const Macro *macro = word->kind == MIPS_TOKEN_NAME && g_hash_table_size(expander->macros)
                           ? g_hash_table_lookup(expander->macros, key_of(expander, word))
                           : NULL;
  bool includes = is_word(word, ".include") && word[1].kind == MIPS_TOKEN_STRING;
  if ((macro || includes) && expander->depth > (macro ? DEEPEST_MACRO : DEEPEST_INCLUSION)) {
    image_error(expander->image, word->place, "this %s itself without end",
                macro ? "macro uses" : "file includes");
    expander->work = MOST_TOKENS + 1;
  } else if (macro) {
    use_macro(expander, macro, word);
  } else if (includes) {
    expand_file(expander,
                image_include(expander->image, expander->unit, word[1].place, word[1].bytes));
  } else {
    add_as(expander, *word, word->kind == MIPS_TOKEN_NAME ? MIPS_TOKEN_WORD : word->kind);
    g_array_append_vals(expander->out, word + 1, (guint)(line.end - word - 1));
  }
}

static void expand(Expander *expander, Tokens tokens) {
  expander->depth++;
  for (const MipsToken *first = tokens.first; first < tokens.end && expander->work <= MOST_TOKENS;
       first++) {
    if (is_word(first, ".macro")) {
      first = define_macro(expander, first, tokens.end);
    } else {
      expand_line(expander, replace_synonyms(expander, first));
      first = line_end(first);
    }
  }
  expander->depth--;
}

GArray *mips_expand_macros(Image *image, const Unit *unit) {
  g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_macro);
  g_autoptr(GHashTable) synonyms = g_hash_table_new(g_str_hash, g_str_equal);
  Expander expander = {image, unit, g_array_new(false, false, sizeof(MipsToken)), macros,
                       .synonyms = synonyms};
  expand_file(&expander, unit->source);
  if (expander.work <= MOST_TOKENS)
    return expander.out;
  if (image->error_count == 0)
    image_error(image, (Place){.source = unit->source},
                "with its macros expanded, the file passes the limit of %d tokens", MOST_TOKENS);
  return g_array_set_size(expander.out, 0);
}
