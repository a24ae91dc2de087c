// Compiles on two cores: a second process takes a partition of the module's functions. The
// partitions depend neither on the machine nor on timing, so the product is always the same.
#include "irgen/pipeline/stages.h"

#include "frontend/support/job.h"
#include "irgen/target/assembly/frame.h"

#include <llvm-c/Core.h>

// In instructions. Less work than this takes no longer than starting a process, and joining the
// partitions.
enum { SMALLEST_OBJECT = 100, SMALLEST_TEXT = 2000 };

typedef struct {
  Compilation *compilation;
  bool is_second;
} Partition;

// Starts `work` on the second partition, unless that is too small.
static Job start_second(bool (*work)(void *, GString *), Compilation *compilation, int least) {
  return ir_size_of_second_partition(compilation->module) >= least
             ? job_start(work, &(Partition){compilation, true})
             : (Job){.process = -1};
}

static bool make_object(void *context, GString *result) {
  const Partition *partition = context;
  Compilation *compilation = partition->compilation;
  ir_take_partition(compilation->module, partition->is_second);
  pipeline_run(compilation, stage_last(FORM_IR), NULL);
  ir_drop_other_partition(compilation->module);
  ir_run_passes(compilation->module, NULL, "globaldce");
  ir_share_globals(compilation->module);
  pipeline_run(compilation, stage_last(FORM_CODE), NULL);
  g_string_append_len(result, g_bytes_get_data(compilation->object, NULL),
                      (gssize)g_bytes_get_size(compilation->object));
  return true;
}

// The processes part once the passes that need the whole module have run.
GPtrArray *pipeline_make_objects(Compilation *compilation) {
  const Stage *last_shared = stage_named("function-attrs");
  bool may_split = compilation->next_stage <= last_shared && compilation->upp &&
                   compilation->settings.debug == IR_DEBUG_NONE;
  if (!pipeline_run(compilation, last_shared, NULL))
    return NULL;
  g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  Job job = start_second(make_object, compilation, may_split ? SMALLEST_OBJECT : INT_MAX);
  if (job.process < 0) {
    if (!pipeline_run(compilation, stage_last(FORM_CODE), NULL))
      return NULL;
    g_ptr_array_add(objects, g_bytes_ref(compilation->object));
    return g_steal_pointer(&objects);
  }
  GString *first = g_string_new(""), *second = g_string_new("");
  make_object(&(Partition){compilation, false}, first);
  bool is_done = job_finish(job, second);
  g_ptr_array_add(objects, g_string_free_to_bytes(first));
  g_ptr_array_add(objects, g_string_free_to_bytes(second));
  return is_done ? g_steal_pointer(&objects) : NULL;
}

// After the text come the frames' layouts, each behind a zero byte.
static bool make_text(void *context, GString *result) {
  const Partition *partition = context;
  const Compilation *compilation = partition->compilation;
  LLVMModuleRef module =
      partition->is_second ? compilation->module : LLVMCloneModule(compilation->module);
  ir_take_partition(module, partition->is_second);
  ir_drop_other_partition(module);
  g_autoptr(GBytes) text = machine_generate(compilation->machine, module, LLVMAssemblyFile);
  g_string_append_len(result, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text));
  if (!partition->is_second) {
    LLVMDisposeModule(module);
    return true;
  }
  GHashTableIter layouts;
  g_hash_table_iter_init(&layouts, compilation->frame_layouts);
  for (void *layout; g_hash_table_iter_next(&layouts, NULL, &layout);)
    g_string_append(g_string_append_c(result, '\0'), layout);
  return true;
}

// Both partitions have all the data, so the second gives only its functions, in the module's order.
static void join_partitions(Assembly *first, const Assembly *second, LLVMModuleRef module) {
  g_autoptr(GHashTable) others = assembly_functions(second);
  AsmPart **link = &first->parts;
  FOR_EACH_FUNCTION (function, module) {
    const char *symbol = ir_name(function);
    AsmPart *other = g_hash_table_lookup(others, symbol);
    if (other) {
      other->next = *link;
      *link = other;
    }
    while (!LLVMIsDeclaration(function) && g_strcmp0((*link)->function, symbol) != 0)
      link = &(*link)->next;
    link = LLVMIsDeclaration(function) ? link : &(*link)->next;
  }
}

Assembly *stage_assemble_in_parallel(const Compilation *compilation) {
  const Target *target = compilation->settings.target;
  Job job = start_second(make_text, (Compilation *)compilation, SMALLEST_TEXT);
  if (job.process < 0)
    return NULL;
  g_autoptr(GString) text = g_string_new("");
  make_text(&(Partition){(Compilation *)compilation, false}, text);
  const AsmSyntax *syntax = &target->processor->syntax;
  Assembly *first = assembly_parse(compilation->arena, text->str, text->len, syntax);
  if (!job_finish(job, g_string_truncate(text, 0)))
    return NULL;
  const char *layout = text->str + strlen(text->str);
  for (; layout < text->str + text->len; layout += strlen(layout))
    frame_note_layout(compilation->frame_layouts, ++layout);
  join_partitions(first, assembly_parse(compilation->arena, text->str, strlen(text->str), syntax),
                  compilation->module);
  return first;
}
