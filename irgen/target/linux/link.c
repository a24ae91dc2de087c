// Links a program: in process if it is on its own, by `ld` if it is for MIPS or has debug
// information, and through the C compiler if it is beside libc.
#include "irgen/target/linux/linux.h"

#include "frontend/support/files.h"
#include "frontend/support/process.h"
#include "irgen/target/linux/elf.h"

static GPtrArray *command_from(const char *const *words) {
  GPtrArray *command = command_new();
  for (; *words; words++)
    command_add(command, *words, NULL);
  return command;
}

static GPtrArray *c_compiler_command(const Settings *settings) {
  static const char *const LEVELS[] = {"-O0", "-Og", "-O1", "-O2", "-O3"};
  GPtrArray *command = command_from(settings->target->c_compiler);
  command_add(command, LEVELS[settings->level], settings->debug == IR_DEBUG_FULL ? "-g" : "-g0",
              NULL);
  return command;
}

// Returns the file's object, or NULL. The path is made absolute, so no tool takes it for an option.
static const char *object_of(const Settings *settings, Scratch *scratch, const char *file,
                             GPtrArray *owned) {
  char *path = g_canonicalize_filename(file, NULL);
  g_ptr_array_add(owned, path);
  if (path_has_extension(file, ".o"))
    return path;
  g_autofree char *name = g_strdup_printf("external-%u.o", owned->len);
  const char *object = scratch_path(scratch, name);
  g_autoptr(GPtrArray) command = c_compiler_command(settings);
  if (!g_str_has_suffix(file, ".S")) // a C compiler takes .C for C++, and does not know .asm
    command_add(command, "-x", path_has_extension(file, ".c") ? "c" : "assembler", NULL);
  // Hand-written assembly seldom says that it needs no executable stack.
  command_add(command, "-Wa,--noexecstack", "-c", path, "-o", object, NULL);
  return command_run(command, "the C compiler", scratch) ? object : NULL;
}

static GPtrArray *linker_command(const Settings *settings) {
  if (!settings_are_beside_libc(settings))
    return command_from(settings->target->linker);
  GPtrArray *command = c_compiler_command(settings);
  command_add(command, "-no-pie", NULL); // which takes any assembly, position-independent or not
  return command;
}

static GBytes *link_in_process(const Settings *settings, const GPtrArray *objects) {
  const EmbeddedFile *file = settings_runtime(settings).object;
  g_autoptr(GBytes) runtime = g_bytes_new_static(file->start, embedded_size(file));
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  g_ptr_array_extend(all, (GPtrArray *)objects, NULL, NULL);
  g_ptr_array_add(all, runtime);
  Arena *arena = arena_new();
  ElfImage *image = elf_link(arena, all, (ElfLayout){ELF_FIRST_CODE, .most_bytes = 1 << 30});
  GBytes *executable = image ? elf_write_executable(image) : NULL;
  g_clear_pointer(&image, elf_image_free);
  arena_free(arena);
  return executable;
}

GBytes *linux_link(const Settings *settings, const GPtrArray *objects, const GPtrArray *files) {
  if (settings->target->processor->links_in_process && !settings_are_beside_libc(settings) &&
      settings->debug != IR_DEBUG_FULL)
    return link_in_process(settings, objects);
  g_auto(Scratch) scratch = {0};
  if (!scratch_open(&scratch))
    return NULL;
  const EmbeddedFile *runtime = settings_runtime(settings).object;
  const char *runtime_path =
      scratch_write(&scratch, "runtime.o", runtime->start, embedded_size(runtime));
  if (!runtime_path)
    return NULL;

  const char *executable = scratch_path(&scratch, "program");
  g_autoptr(GPtrArray) command = linker_command(settings);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  command_add(command, "-o", executable, NULL);
  for (guint i = 0; i < objects->len; i++) {
    g_autofree char *name = g_strdup_printf("program-%u.o", i);
    const char *path = scratch_write(&scratch, name, g_bytes_get_data(objects->pdata[i], NULL),
                                     g_bytes_get_size(objects->pdata[i]));
    if (!path)
      return NULL;
    command_add(command, path, NULL);
  }
  command_add(command, runtime_path, NULL);
  for (guint i = 0; i < files->len; i++) {
    const char *external = object_of(settings, &scratch, files->pdata[i], paths);
    if (!external)
      return NULL;
    command_add(command, external, NULL);
  }
  return command_run(command, "the linker", &scratch) ? file_read(executable, SIZE_MAX) : NULL;
}
