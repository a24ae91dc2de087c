// Builds executables, objects and assembly.
#include "irgen/driver/products.h"

#include "irgen/system/complain.h"
#include "irgen/system/files.h"
#include "irgen/target/link.h"
#include "irgen/target/simulator/simulator.h"
#include "irgen/upp/print.h"

#include <string.h>

bool write_output(const Options *options, const char *path, const void *bytes, size_t size,
                  bool is_executable) {
  bool is_input = file_is_same(path, options->source);
  for (guint i = 0; i < options->files->len; i++)
    is_input |= file_is_same(path, options->files->pdata[i]);
  if (is_input)
    return complain("writing '%s' would overwrite an input; name another output with -o", path);
  return file_write(path, bytes, size, is_executable);
}

// The source's name without its folder and extension, then `suffix`.
static char *default_path(const Options *options, const char *suffix) {
  if (strcmp(options->source, "-") == 0)
    return g_strconcat("a", *suffix ? suffix : ".out", NULL);
  g_autofree char *stem = g_path_get_basename(options->source);
  char *dot = strrchr(stem, '.');
  if (dot && dot != stem)
    *dot = '\0';
  return g_strconcat(strcmp(stem, "-") == 0 ? "./" : "", stem, suffix, NULL);
}

static bool write_product(const Options *options, const char *suffix, GBytes *bytes) {
  g_autofree char *path = default_path(options, suffix);
  return write_output(options, options->output ? options->output : path,
                      g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), !*suffix);
}

static bool wants_debug_data(const Options *options) {
  return options->settings.debug == IR_DEBUG_FULL;
}

// For -save-temps.
static bool save(const Options *options, const char *suffix, const void *bytes, size_t size) {
  g_autofree char *path = default_path(options, suffix);
  return write_output(options, path, bytes, size, false);
}

static bool save_listing(const Options *options, const char *suffix, Listing *listing) {
  g_autoptr(Listing) owned = listing;
  return save(options, suffix, owned->text->str, owned->text->len);
}

static bool save_ir(const Options *options, const char *suffix, const Compilation *compilation) {
  g_autofree char *text = ir_print(compilation->module, wants_debug_data(options));
  return save(options, suffix, text, strlen(text));
}

// Takes the program as far as optimised IR.
static bool compile(const Options *options, Compilation *compilation) {
  bool saves = options->saves_temps;
  compilation_optimise_upp(compilation);
  compilation_generate_ir(compilation);
  if (saves && !(save_listing(options, ".upp", upp_print(compilation->upp)) &&
                 save_ir(options, ".ll", compilation)))
    return false;
  compilation_optimise_ir(compilation);
  return !saves || save_ir(options, ".opt.ll", compilation);
}

static bool fits_simulators(const Options *options, const Assembly *assembly) {
  if (assembly->data_size > MARS_DATA_SIZE)
    return complain(
        "the program has %d KB of globals and strings; the limit for -target mips is %d KB",
        assembly->data_size >> 10, MARS_DATA_SIZE >> 10);
  g_autofree char *spim_options = simulator_spim_options(assembly);
  if (*spim_options && options->action != ACTION_RUN)
    caution("the program is too large for %sSPIM's defaults; start SPIM with '%s'",
            assembly->text_size > MARS_TEXT_SIZE ? "MARS, and for " : "", spim_options);
  return true;
}

static int make_assembly(const Options *options, Compilation *compilation) {
  compilation_join_runtime(compilation);
  const Assembly *assembly = compilation_assembly(compilation);
  if (compilation->settings.target->is_simulated && !fits_simulators(options, assembly))
    return 1;
  g_autoptr(Listing) listing =
      compilation_print_assembly(compilation, assembly, wants_debug_data(options));
  g_autoptr(GBytes) text = g_bytes_new_static(listing->text->str, listing->text->len);
  if (options->action != ACTION_RUN)
    return !write_product(options, ".s", text);
  if (options->saves_temps && !save(options, ".s", listing->text->str, listing->text->len))
    return 1;
  return simulator_run(assembly, listing);
}

static int make_binary(const Options *options, Compilation *compilation) {
  if (options->action == ACTION_OBJECT)
    compilation_join_runtime(compilation);
  if (options->saves_temps &&
      !save_listing(options, ".s",
                    compilation_print_assembly(compilation,
                                               compilation_assembly_of_copy(compilation),
                                               wants_debug_data(options))))
    return 1;
  g_autoptr(GBytes) object = compilation_object(compilation);
  if (options->action == ACTION_OBJECT)
    return !write_product(options, ".o", object);
  if (options->saves_temps &&
      !save(options, ".o", g_bytes_get_data(object, NULL), g_bytes_get_size(object)))
    return 1;
  g_autoptr(GBytes) executable = link_executable(&compilation->settings, object, options->files);
  if (executable && options->action == ACTION_RUN)
    return !run_executable(compilation->settings.target, executable);
  return !executable || !write_product(options, "", executable);
}

// On 32-bit x86, position independence adds steps to most routines. Only code that the user will
// link with C, in gcc's default way, has to bear that.
Settings settings_for(const Options *options, const PpProgram *program) {
  Settings settings = options->settings;
  Action action = options->action;
  bool is_for_c = action == ACTION_OBJECT || options->exports->len;
  // Frames are those of the assembly that -S writes.
  bool meets_c =
      is_for_c || action == ACTION_ASSEMBLY || action == ACTION_EMIT_FRAMES || options->files->len;
  for (const PpRoutine *routine = program->routines; routine; routine = routine->next)
    meets_c |= !routine->body;
  settings.is_beside_libc = meets_c && settings.target->runtime_beside_libc.bitcode;
  settings.is_position_independent =
      settings.is_beside_libc && (is_for_c || settings.target->machine.address_size == 8);
  return settings;
}

int make_product(const Options *options, const PpProgram *program) {
  Settings settings = settings_for(options, program);
  bool ends_in_assembly = options->action == ACTION_ASSEMBLY || settings.target->is_simulated;
  settings.is_run = options->action == ACTION_RUN;
  settings.keeps_names = ends_in_assembly || options->saves_temps;
  if (settings.keeps_names && settings.debug == IR_DEBUG_NONE)
    settings.debug = IR_DEBUG_LINES; // to quote the source
  g_autoptr(Compilation) compilation = compilation_new(program, settings);
  if (!compile(options, compilation))
    return 1;
  return ends_in_assembly ? make_assembly(options, compilation) : make_binary(options, compilation);
}
