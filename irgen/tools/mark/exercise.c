// Reads an exercise, which is in GLib's key file format. A key that is not known is an error, since
// a misspelt one would change the marks in silence.
#include "irgen/tools/mark/exercise.h"

#include "frontend/support/files.h"
#include "frontend/support/spelling.h"

static const struct {
  const char *name, *extensions[3];
} KINDS[] = {[ANSWER_ASSEMBLY] = {"a .s, .asm, .mips or .spi file", {NULL}},
             [ANSWER_JAVA] = {"a .java file", {".java"}},
             [ANSWER_RULES] = {"a .rules file", {".rules"}},
             [ANSWER_GRAPH] = {"a .dot or .gv file", {".dot", ".gv"}},
             [ANSWER_UPP] = {"a .upp file", {".upp"}},
             [ANSWER_IR] = {"a .ll file", {".ll"}},
             [ANSWER_PP] = {"a .p file", {".p"}},
             [ANSWER_UNKNOWN] = {"a .s, .asm, .java, .rules, .dot, .upp, .ll or .p file", {NULL}}};

AnswerKind answer_kind_of(const char *path) {
  for (AnswerKind kind = 0; kind < ANSWER_UNKNOWN; kind++)
    for (const char *const *extension = KINDS[kind].extensions; *extension; extension++)
      if (path_has_extension(path, *extension))
        return kind;
  return path_is_assembly(path) ? ANSWER_ASSEMBLY : ANSWER_UNKNOWN;
}

const char *answer_kind_name(AnswerKind kind) {
  return KINDS[kind].name;
}

bool exercise_has_file(const Exercise *exercise, const char *path) {
  const char *files[] = {exercise->statement, exercise->starter, exercise->model,
                         exercise->reference, exercise->support};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    if (files[i] && file_is_same(files[i], path))
      return true;
  return false;
}

typedef struct {
  Arena *arena;
  const char *path;
  GKeyFile *file;
  Exercise *exercise;
} Reader;

static bool refuse(const Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
static bool refuse(const Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vprintf(reader->arena, format, arguments);
  va_end(arguments);
  return complain("in '%s', %s", reader->path, text);
}

static bool is_known(const Reader *reader, const char *what, const char *name, const char *known) {
  g_auto(GStrv) names = g_strsplit(known, " ", -1);
  if (g_strv_contains((const char *const *)names, name))
    return true;
  Suggestion suggestion = suggestion_for(name);
  for (char **each = names; *each; each++)
    suggestion_consider(&suggestion, *each);
  return suggestion.best ? refuse(reader, "there is no %s '%s'; did you mean '%s'?", what, name,
                                  suggestion.best)
                         : refuse(reader, "there is no %s '%s'; use one of: %s", what, name, known);
}

static bool has_known_keys(const Reader *reader) {
  g_auto(GStrv) groups = g_key_file_get_groups(reader->file, NULL);
  for (char **group = groups; *group; group++) {
    if (!is_known(reader, "group", *group, "exercise convention points"))
      return false;
    const char *known =
        **group == 'c' ? "restored free"
        : **group == 'p'
            ? "results convention"
            : "title statement starter model reference support target routines inputs wording";
    g_auto(GStrv) keys = g_key_file_get_keys(reader->file, *group, NULL, NULL);
    for (char **key = keys; *key; key++)
      if (!is_known(reader, "key", *key, known))
        return false;
  }
  return true;
}

static const char *value_of(const Reader *reader, const char *group, const char *key) {
  g_autofree char *value = g_key_file_get_value(reader->file, group, key, NULL);
  return value && *g_strstrip(value) ? arena_string(reader->arena, value, strlen(value)) : NULL;
}

static const char *path_of(const Reader *reader, const char *key) {
  const char *name = value_of(reader, "exercise", key);
  g_autofree char *folder = g_path_get_dirname(reader->path);
  return !name || g_path_is_absolute(name) || g_str_equal(folder, ".")
             ? name
             : arena_printf(reader->arena, "%s/%s", folder, name);
}

// Semicolons, commas and spaces all part a list's items.
static const char **list_of(const Reader *reader, const char *group, const char *key) {
  const char *value = value_of(reader, group, key);
  g_autoptr(GRegex) range = g_regex_new("\\s*\\.\\.\\s*", 0, 0, NULL);
  g_autofree char *tight = g_regex_replace_literal(range, value ? value : "", -1, 0, "..", 0, NULL);
  g_auto(GStrv) pieces = g_strsplit_set(tight, ";, \t", -1);
  const char **items = ARENA_ARRAY(reader->arena, const char *, g_strv_length(pieces) + 1);
  for (size_t i = 0, count = 0; pieces[i]; i++)
    if (*pieces[i])
      items[count++] = arena_string(reader->arena, pieces[i], strlen(pieces[i]));
  return items;
}

static bool read_inputs(const Reader *reader) {
  const char **items = list_of(reader, "exercise", "inputs");
  int count = reader->exercise->input_count = (int)g_strv_length((char **)items);
  Interval *inputs = ARENA_ARRAY(reader->arena, Interval, (size_t)count);
  reader->exercise->inputs = inputs;
  for (int i = 0; i < count; i++) {
    g_auto(GStrv) ends = g_strsplit(items[i], "..", 2);
    gint64 least, most;
    if (!g_ascii_string_to_signed(ends[0], 10, INT32_MIN, INT32_MAX, &least, NULL) ||
        !g_ascii_string_to_signed(ends[1] ? ends[1] : ends[0], 10, least, INT32_MAX, &most, NULL))
      return refuse(reader, "'%s' is no range of inputs, as 0..12 is", items[i]);
    inputs[i] = (Interval){(int32_t)least, (int32_t)most};
  }
  return true;
}

static bool read_registers(const Reader *reader, const char *key, Registers *set) {
  const Target *target = reader->exercise->target;
  for (const char **name = list_of(reader, "convention", key); *name; name++) {
    int number = machine_register_named(target, *name);
    if (number < 0 || number == machine_register_named(target, target->convention->stack_pointer))
      return refuse(reader, "'%s' is no register that a course for %s can choose for", *name,
                    target->name);
    *set |= REGISTER_BIT(number);
  }
  return true;
}

// A decimal comma will do.
static bool read_points(const Reader *reader, const char *key, double *points) {
  const char *value = value_of(reader, "points", key);
  g_autofree char *text = g_strdelimit(g_strdup(value ? value : "0"), ",", '.');
  char *end;
  if (g_key_file_has_group(reader->file, "points"))
    *points = g_ascii_strtod(text, &end);
  else
    return true;
  return (!*end && *points >= 0 && *points < 1e6) ||
         refuse(reader, "'%s' is no number of points", value);
}

static bool read_target(const Reader *reader, const Target *named) {
  const char *name = value_of(reader, "exercise", "target");
  if (name && !is_known(reader, "target", name, "mips x86 x86-64"))
    return false;
  if (name && named && named != target_find(name))
    return refuse(reader, "the target is %s, not %s", name, named->name);
  reader->exercise->target = name ? target_find(name) : reader->exercise->target;
  return machine_suits(reader->exercise->target);
}

static bool read_keys(const Reader *reader, const Target *named) {
  Exercise *exercise = reader->exercise;
  exercise->title = value_of(reader, "exercise", "title");
  exercise->statement = path_of(reader, "statement");
  exercise->starter = path_of(reader, "starter");
  exercise->model = path_of(reader, "model");
  exercise->reference = path_of(reader, "reference");
  exercise->support = path_of(reader, "support");
  exercise->routines = list_of(reader, "exercise", "routines");
  if (exercise->starter || exercise->model)
    exercise->kind = answer_kind_of(exercise->starter ? exercise->starter : exercise->model);
  const char *wording = value_of(reader, "exercise", "wording");
  exercise->is_exact = g_strcmp0(wording, "exact") == 0;
  return has_known_keys(reader) &&
         (exercise->reference || refuse(reader, "[exercise] names no reference")) &&
         (!wording || is_known(reader, "wording", wording, "exact free")) &&
         read_target(reader, named) && read_inputs(reader) &&
         read_registers(reader, "restored", &exercise->course.restored) &&
         read_registers(reader, "free", &exercise->course.free) &&
         read_points(reader, "results", &exercise->result_points) &&
         read_points(reader, "convention", &exercise->convention_points) &&
         (exercise->result_points + exercise->convention_points > 0 ||
          refuse(reader, "[points] gives none"));
}

Exercise *exercise_read(Arena *arena, const char *path, const Target *target) {
  Exercise *exercise = ARENA_NEW(
      arena, Exercise, .reference = path, .target = target ? target : target_find("x86-64"),
      .kind = ANSWER_UNKNOWN, .routines = ARENA_ARRAY(arena, const char *, 1),
      .course.is_forgiving = true, .result_points = 15, .convention_points = 5);
  if (!path_has_extension(path, ".exercise"))
    return machine_suits(exercise->target) ? exercise : NULL;
  const Source *source = source_read(arena, path, SOURCE_MAX_BYTES);
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) error = NULL;
  Reader reader = {arena, path, file, exercise};
  if (source && !g_key_file_load_from_data(file, source->text, (gsize)source->length, 0, &error))
    refuse(&reader, "%s",
           source->is_utf16 ? "the text is UTF-16; save it as UTF-8" : error->message);
  return source && !error && read_keys(&reader, target) ? exercise : NULL;
}
