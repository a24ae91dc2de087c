// The hooks of the Linux platform.
#include "irgen/target/linux/linux.h"

static bool shows_pushes(const Build *build) {
  const Settings *settings = &build->settings;
  return settings->level <= LEVEL_G && build->source &&
         !settings->target->convention->argument_registers[0];
}

static void prepare(const Build *build) {
  const Settings *settings = &build->settings;
  if (shows_pushes(build))
    linux_ask_for_pushes(build->module);
  if (settings->product != PRODUCT_EXECUTABLE && settings->has_runtime)
    linux_join_runtime(build);
}

static bool adapt(const Build *build, Assembly *assembly) {
  if (!settings_are_position_independent(&build->settings))
    assembly_call_directly(assembly);
  for (AsmPart *part = assembly->parts; part && build->settings.level <= LEVEL_G; part = part->next)
    if (part->function && !part->is_runtime && build->source)
      assembly_name_blocks(build->arena, part, ".L");
  assembly_tidy(assembly);
  for (AsmPart *part = assembly->parts; part && shows_pushes(build); part = part->next)
    if (part->function && !part->is_runtime)
      linux_explain_pushes(part);
  return true;
}

static Listing *print(const Build *build, const Assembly *assembly) {
  return assembly_print(assembly, build->source, build->settings.debug == IR_DEBUG_FULL);
}

const Platform LINUX = {{.has_collector = true,
                         .has_c_functions = true,
                         .has_frame_pointer = true,
                         .has_room_for_arrays = true,
                         .shows_excerpts = true},
                        prepare,
                        adapt,
                        print,
                        .name = "Linux"};
