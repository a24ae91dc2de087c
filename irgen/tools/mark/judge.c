// Runs an answer on each input, with every temporary spoilt after each call. If it fails, more runs
// find the cause: whether it would pass if they were all kept, and if so which one it needs.
#include "irgen/tools/mark/grader.h"

#include "frontend/support/files.h"

static bool is_right(const Run *run, const Trial *trial) {
  return !run->trouble && run->broken < 0 && g_string_equal(run->output, trial->expected);
}

static Run run_with(const Grader *grader, const Answer *answer, Spoiling spoiling) {
  g_auto(Program) program = program_build(grader, answer, spoiling);
  return program_run(grader, answer, &program, answer->failure);
}

static bool passes_with(const Grader *grader, const Answer *answer, Spoiling spoiling) {
  g_auto(Run) run = run_with(grader, answer, spoiling);
  return is_right(&run, answer->failure);
}

static void blame_temporary(const Grader *grader, Answer *answer) {
  const char *const *temporaries = grader_harness(grader)->temporaries;
  int temporary = 0, index = 0, site_count = (int)answer->sites->len;
  while (temporaries[temporary] && passes_with(grader, answer, (Spoiling){false, EVERY, temporary}))
    temporary++;
  const Site *sites = &g_array_index(answer->sites, Site, 0);
  while (temporaries[temporary] && index < site_count &&
         (!sites[index].caller || passes_with(grader, answer, (Spoiling){false, index, temporary})))
    index++;
  if (temporaries[temporary] && index < site_count)
    answer_fail(
        answer, VERDICT_CONVENTION,
        "line %d: '%s' expects %s to survive its call of '%s', but a call may change any temporary",
        sites[index].line, sites[index].caller, temporaries[temporary], sites[index].callee);
  else
    answer_fail(answer, VERDICT_CONVENTION, "it expects %s to survive a call",
                temporaries[temporary] ? temporaries[temporary] : "temporaries");
}

// The answer can write anything, so the harness's number is not trusted either.
static bool blame_kept(const Grader *grader, Answer *answer, int code) {
  const char *kept = code >= 0 ? grader_harness(grader)->kept[code % REGISTER_ROOM] : NULL;
  if (!kept || code / REGISTER_ROOM >= (int)answer->sites->len)
    return false;
  const Site *site = &g_array_index(answer->sites, Site, code / REGISTER_ROOM);
  if (strcmp(kept, "$ra") == 0 && site->caller)
    answer_fail(answer, VERDICT_CONVENTION,
                "line %d: '%s' does not save $ra around its call of '%s'", site->line, site->caller,
                site->callee);
  else
    answer_fail(answer, VERDICT_CONVENTION, "'%s' returns without restoring %s", site->callee,
                kept);
  return true;
}

static void blame_run(Answer *answer, const Run *run) {
  answer_fail(answer, run->is_unbuilt ? VERDICT_NOT_BUILT : VERDICT_WRONG, "%s",
              run->trouble ? run->trouble : "its output is wrong");
  g_string_append_len(answer->came, run->output->str, (gssize)run->output->len);
  answer->failure = run->is_unbuilt ? NULL : answer->failure;
}

static void explain(const Grader *grader, Answer *answer, const Run *spoilt) {
  if (blame_kept(grader, answer, spoilt->broken))
    return;
  if (!answer->assembly || spoilt->is_unbuilt || answer->sites->len == 0 ||
      !g_array_index(answer->sites, Site, answer->sites->len - 1).caller) {
    blame_run(answer, spoilt);
    return;
  }
  g_auto(Run) kept = run_with(grader, answer, (Spoiling){false, EVERY, NONE});
  if (is_right(&kept, answer->failure)) {
    blame_temporary(grader, answer);
  } else if (kept.is_endless) {
    blame_run(answer, &kept);
  } else if (!blame_kept(grader, answer, kept.broken)) {
    g_auto(Run) bare = run_with(grader, answer, (Spoiling){.is_absent = true});
    if (is_right(&bare, answer->failure))
      answer_fail(
          answer, VERDICT_CONVENTION,
          "a routine gives a result in a temporary, or reads a saved register that it has not set");
    else
      blame_run(answer, &bare);
  }
}

static bool uses_counter(const Handwritten *file) {
  for (int i = 0; i < file->line_count; i++)
    if (file->lines[i].is_instruction &&
        (strstr(file->lines[i].operands, "$k0") || strstr(file->lines[i].operands, "$26")))
      return true;
  return false;
}

// For a simulator, what ppc compiles is then judged as assembly.
static void compile_for_simulator(Grader *grader, Answer *answer) {
  g_auto(Program) program = program_build(grader, answer, (Spoiling){0});
  Source *source = source_new(answer->arena, "", program.bytes->str, program.bytes->len);
  g_autoptr(Handwritten) file = handwritten_read(answer->arena, source, true);
  if (program.complaint || !g_hash_table_contains(file->labels, "main"))
    answer_fail(answer, VERDICT_NOT_BUILT, "%s",
                program.complaint ? program.complaint : "it has no main block");
  else
    answer_take_assembly(grader, answer, source->text, (size_t)source->length);
}

void answer_judge(Grader *grader, Answer *answer) {
  if (!answer->reason && grader->is_mips && !answer->assembly &&
      !path_has_extension(answer->path, ".upp"))
    compile_for_simulator(grader, answer);
  if (!answer->reason && grader->is_mips && answer->assembly && uses_counter(answer->assembly))
    answer_fail(answer, VERDICT_CONVENTION, "it uses $k0, which belongs to the kernel");
  if (answer->reason)
    return;
  g_auto(Program) program = program_build(grader, answer, (Spoiling){false, EVERY, EVERY});
  if (program.complaint) {
    answer_fail(answer, VERDICT_NOT_BUILT, "%s", program.complaint);
    return;
  }
  int64_t instructions = 0;
  for (guint i = 0; i < grader->trials->len; i++) {
    g_auto(Run) run = program_run(grader, answer, &program, grader->trials->pdata[i]);
    instructions = run.instructions < 0 || instructions < 0 ? -1 : instructions + run.instructions;
    if (!is_right(&run, grader->trials->pdata[i])) {
      answer->failure = grader->trials->pdata[i];
      explain(grader, answer, &run);
      return;
    }
  }
  answer->instructions = instructions;
}
