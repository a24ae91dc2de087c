// Builds executables, objects and assembly.
#include "irgen/driver/products.h"

#include "frontend/support/files.h"
#include "frontend/support/messages.h"
#include "irgen/target/linux/linux.h"
#include "irgen/upp/print.h"

bool write_output(const Options *options, const char *path, const void *bytes, size_t size,
                  bool is_executable) {
  bool is_input = (options->source && file_is_same(path, options->source)) ||
                  (options->rules && file_is_same(path, options->rules));
  is_input |= options->input && file_is_same(path, options->input);
  is_input |= options->worksheet && file_is_same(path, options->worksheet);
  for (guint i = 0; i < options->files->len; i++)
    is_input |= file_is_same(path, options->files->pdata[i]);
  if (is_input)
    return complain("writing '%s' would overwrite an input; name another output with -o", path);
  show_messages();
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

// For -save-temps, which leaves alone the one that is the source.
static bool save(const Options *options, const char *suffix, const void *bytes, size_t size) {
  g_autofree char *path = default_path(options, suffix);
  return file_is_same(path, options->source) || write_output(options, path, bytes, size, false);
}

static bool save_listing(const Options *options, const char *suffix, Listing *listing) {
  g_autoptr(Listing) owned = listing;
  return save(options, suffix, owned->text->str, owned->text->len);
}

static bool save_ir(const Options *options, const char *suffix, const Compilation *compilation) {
  g_autofree char *text = ir_print(compilation->module, options->settings.debug == IR_DEBUG_FULL);
  return save(options, suffix, text, strlen(text));
}

// Runs the stages up to optimised IR, and saves what they make.
static bool save_stages(const Options *options, Compilation *compilation) {
  if (compilation->upp && !(pipeline_run(compilation, stage_named("generate-ir"), NULL) &&
                            save_listing(options, ".upp", upp_print(compilation->upp)) &&
                            save_ir(options, ".ll", compilation)))
    return false;
  if (!pipeline_run(compilation, stage_last(FORM_IR), NULL) ||
      !save_ir(options, ".opt.ll", compilation))
    return false;
  if (compilation->settings.product == PRODUCT_ASSEMBLY)
    return true;
  const Assembly *assembly = compilation_assembly_of_copy(compilation);
  return assembly && save_listing(options, ".s", compilation_print_assembly(compilation, assembly));
}

static int deliver_assembly(const Options *options, const Compilation *compilation) {
  g_autoptr(Listing) listing = compilation_print_assembly(compilation, compilation->assembly);
  if (options->settings.joins_assembly &&
      !join_assembly(options, compilation, g_string_truncate(listing->text, 0)))
    return 1;
  g_autoptr(GBytes) text = g_bytes_new_static(listing->text->str, listing->text->len);
  if (options->action != ACTION_RUN) {
    if (compilation->assembly->caution)
      caution("%s", compilation->assembly->caution);
    return !write_product(options, ".s", text);
  }
  if (options->saves_temps && !save(options, ".s", listing->text->str, listing->text->len))
    return 1;
  return options->settings.joins_assembly ? use_machine(options, compilation)
                                          : run_in_simulator(compilation, listing);
}

static int deliver_executable(const Options *options, Compilation *compilation) {
  g_autoptr(GPtrArray) objects = pipeline_make_objects(compilation);
  GBytes *object = compilation->object;
  if (!objects || (options->saves_temps &&
                   !save(options, ".o", g_bytes_get_data(object, NULL), g_bytes_get_size(object))))
    return 1;
  g_autoptr(GBytes) executable = linux_link(&compilation->settings, objects, options->files);
  if (executable && options->action == ACTION_RUN)
    return !run_executable(compilation->settings.target, executable);
  return !executable || !write_product(options, "", executable);
}

int make_product(const Options *options, Compilation *compilation) {
  if (options->saves_temps && !save_stages(options, compilation))
    return 1;
  if (compilation->settings.product == PRODUCT_EXECUTABLE)
    return deliver_executable(options, compilation);
  if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
    return 1;
  return compilation->settings.product == PRODUCT_OBJECT
             ? !write_product(options, ".o", compilation->object)
             : deliver_assembly(options, compilation);
}
