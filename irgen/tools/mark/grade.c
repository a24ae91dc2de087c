// Sees that the tools work, then judges the answers, one to a processor.
#include "irgen/tools/mark/grader.h"

#include "frontend/support/files.h"
#include "frontend/support/messages.h"

#include <unistd.h>

typedef struct {
  Grader *grader;
  int done, total;
  void (*show)(int done, int total);
} Progress;

static void judge_one(void *answer, void *context) {
  Progress *progress = context;
  answer_judge(progress->grader, answer);
  int done = g_atomic_int_add(&progress->done, 1) + 1;
  if (progress->show)
    progress->show(done, progress->total);
}

static void judge_all(Progress progress, const GPtrArray *answers) {
  GThreadPool *pool =
      g_thread_pool_new(judge_one, &progress, (int)g_get_num_processors(), true, NULL);
  for (guint i = 0; i < answers->len; i++)
    g_thread_pool_push(pool, answers->pdata[i], NULL);
  g_thread_pool_free(pool, false, true);
}

static bool can_isolate(void) {
  g_auto(SandboxResult) result = sandbox_run(&(SandboxJob){
      (const char *[]){"true", NULL}, .most_output = 4096, .seconds = 5, .is_native = true});
  return result.status == 0 ||
         complain("-check runs answers only inside bubblewrap, which does not work here: %s",
                  g_strstrip(result.errors->str));
}

// If ppc's own translation fails, the fault is in the tools, and no answer should be blamed.
static bool try_own_code(Grader *grader, Results *results) {
  g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(answer_free);
  g_ptr_array_add(own, answer_of_ppc(grader, LEVEL_G));
  if (grader->is_mips)
    g_ptr_array_add(own, answer_of_ppc(grader, LEVEL_2));
  judge_all((Progress){.grader = grader}, own);
  const Answer *textbook = own->pdata[0];
  results->textbook = textbook->instructions;
  results->optimised = ((const Answer *)own->pdata[own->len - 1])->instructions;
  return !textbook->reason ||
         complain("there is no verdict, since even ppc's own code for -target %s fails here: %s",
                  grader->target->name, textbook->reason);
}

static GradeOutcome grade_with(Grader *grader, GradeRequest request, GString *marks) {
  g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(answer_free);
  Results results = {answers, -1, -1};
  if (!can_isolate() || !grader_find_trials(grader, request.inputs_folder))
    return GRADE_NO_VERDICT;
  bool needs_tools = false, all_pass = true;
  for (guint i = 0; i < request.paths->len; i++) {
    g_ptr_array_add(answers, answer_prepare(grader, request.paths->pdata[i]));
    needs_tools |= !path_has_extension(request.paths->pdata[i], ".upp");
  }
  if (needs_tools && !try_own_code(grader, &results))
    return GRADE_NO_VERDICT;
  judge_all((Progress){grader, 0, (int)answers->len, request.show_progress}, answers);
  g_autoptr(GString) report = g_string_new("");
  report_print(grader, results, report);
  report_marks(results, request.format, marks);
  for (guint i = 0; i < answers->len; i++)
    all_pass &= ((const Answer *)answers->pdata[i])->verdict == VERDICT_PASSES;
  return file_write("-", report->str, report->len, false) && all_pass ? GRADE_ALL_PASS
                                                                      : GRADE_SOME_FAIL;
}

static void free_string(void *string) {
  g_string_free(string, true);
}

GradeOutcome grade(const Compilation *reference, GradeRequest request, GString *marks) {
  const Target *target = reference->settings.target;
  const char *named = g_getenv("PPC_MARS");
  g_autofree char *mars = named && *named ? g_canonicalize_filename(named, NULL) : NULL;
  g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(trial_free);
  g_autoptr(GHashTable) partners =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_string);
  Grader grader = {reference, target, !target_links(target), mars, trials, .partners = partners};
  return grade_with(&grader, request, marks);
}
