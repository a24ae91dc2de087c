// Judges one submission, in a job of its own. Its files are read as bytes, the job is confined, and
// only then is anything made of them.
#include "irgen/tools/mark/submission.h"

#include "frontend/support/files.h"
#include "frontend/support/job.h"
#include "irgen/tools/machine/isolation.h"

enum { MOST_CANDIDATES = 4, MOST_SECONDS = 60, LARGEST_ROW = 8 << 20 };

typedef struct {
  Marker *marker;
  const Submission *submission;
  const GPtrArray *all;
  const char *file; // whose neighbours are being read
  GPtrArray *units; // the files that may be the answer
  bool is_project;
} HandIn;

// A file that is named on its own may include any beside it but another answer, or the teacher's.
static GBytes *read_neighbour(void *context, const char *name) {
  const HandIn *hand_in = context;
  const Submission *submission = hand_in->submission;
  g_autofree char *folder = g_path_get_dirname(hand_in->file),
                  *path = g_build_filename(folder, name, NULL);
  for (guint i = 0; submission->student && i < submission->files->len; i++)
    if (g_str_equal(submission->files->pdata[i], path) ||
        (g_str_equal(folder, ".") && g_str_equal(submission->files->pdata[i], name)))
      return submission_read(submission, submission->files->pdata[i]);
  bool is_allowed = !submission->student && !exercise_has_file(hand_in->marker->exercise, path);
  for (guint i = 0; is_allowed && i < hand_in->all->len; i++)
    is_allowed = !file_is_same(path, ((const Submission *)hand_in->all->pdata[i])->name);
  return is_allowed ? neighbour_read((void *)hand_in->file, name) : NULL;
}

static AnswerKind best_kind(const HandIn *hand_in) {
  AnswerKind wanted = hand_in->marker->exercise->kind, best = ANSWER_UNKNOWN;
  for (guint i = 0; i < hand_in->submission->files->len; i++) {
    AnswerKind kind = answer_kind_of(hand_in->submission->files->pdata[i]);
    best = wanted == ANSWER_UNKNOWN || kind == wanted ? MIN(best, kind) : best;
  }
  return best;
}

// The starter is no second answer; nor is a copy of another file, or a file that another includes.
static bool is_redundant(const HandIn *hand_in, guint index) {
  const GPtrArray *units = hand_in->units;
  const Source *source = ((const Unit *)units->pdata[index])->source;
  g_autofree char *name = g_path_get_basename(source->name);
  for (guint i = 0; i < units->len; i++) {
    const Unit *other = units->pdata[i];
    if ((i < index && g_str_equal(other->source->text, source->text)) ||
        (i != index && json_object_get(other->neighbours, name)))
      return true;
  }
  return marker_is_starter(hand_in->marker, source);
}

// Messages name a submission's file without its folders.
static bool read_candidates(HandIn *hand_in) {
  const Submission *submission = hand_in->submission;
  Arena *arena = hand_in->marker->arena;
  AnswerKind kind = best_kind(hand_in);
  for (guint i = 0; i < submission->files->len && hand_in->units->len < 4 * MOST_CANDIDATES &&
                    kind != ANSWER_UNKNOWN;
       i++) {
    const char *file = hand_in->file = submission->files->pdata[i];
    g_autoptr(GBytes) bytes =
        answer_kind_of(file) == kind ? submission_read(submission, file) : NULL;
    if (!bytes)
      continue;
    const char *name = submission->student && strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    const Source *source =
        source_new(arena, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (source->text[strspn(source->text, " \t\n")] || source->is_utf16 || kind == ANSWER_RULES)
      g_ptr_array_add(hand_in->units,
                      ARENA_NEW(arena, Unit, source,
                                .neighbours = neighbours_gather(source, read_neighbour, hand_in)));
    else
      complain("'%s' is empty", name);
  }
  for (guint i = hand_in->units->len; i-- > 0;)
    if (hand_in->units->len > 1 && is_redundant(hand_in, i))
      g_ptr_array_remove_index(hand_in->units, i);
  if (hand_in->units->len > 0)
    json_decref(messages_take());
  else if (kind == ANSWER_UNKNOWN)
    complain("%s %s", submission->student ? "there is nothing that is" : "an answer must be",
             answer_kind_name(hand_in->marker->exercise->kind));
  return hand_in->units->len > 0;
}

bool submission_confine(void) {
  return isolate((Limits){MOST_SECONDS, 2 * MEMORY_FOR_EMULATOR + MEMORY_FOR_WORK,
                          .answer_size = LARGEST_ROW});
}

static Judgement judge_units(const HandIn *hand_in, guint first, guint count) {
  GPtrArray *units = g_ptr_array_new();
  for (guint i = first; i < first + count; i++)
    g_ptr_array_add(units, hand_in->units->pdata[i]);
  Judgement judgement = judgement_new(hand_in->marker, units);
  judgement.is_project = hand_in->is_project;
  judgement.is_practice = hand_in->submission->text;
  judge(&judgement);
  return judgement;
}

static bool rehearse(void *context, GString *result) {
  const HandIn *hand_in = context;
  if (!submission_confine())
    return false;
  for (guint i = 0; i < hand_in->units->len; i++)
    judge_units(hand_in, i, 1);
  return g_string_append(result, "");
}

// Of several files, each is tried alone; files of assembly are also tried as one program. If two
// get different verdicts, only the teacher can say which was meant.
static Judgement judge_candidates(const HandIn *hand_in, bool are_rules) {
  Judgement best = {0};
  g_autoptr(GString) verdicts = g_string_new("");
  guint count = MIN(hand_in->units->len, MOST_CANDIDATES), built_grades = 0;
  for (guint i = 0; i < count; i++) {
    Judgement judgement = judge_units(hand_in, i, 1);
    if (are_rules && !judgement.unbuilt)
      judge_soundness(&judgement);
    Grade grade = judgement_grade(&judgement);
    built_grades |= grade == GRADE_NOT_BUILT ? 0 : 1U << grade;
    g_string_append_printf(verdicts, "%s%s: %s", i ? "; " : "", judgement_source(&judgement)->name,
                           GRADE_NAMES[grade]);
    if (i == 0 || grade > judgement_grade(&best) ||
        (grade == judgement_grade(&best) && judgement.right_count > best.right_count))
      best = judgement;
  }
  if (count > 1 && answer_kind_of(judgement_source(&best)->name) == ANSWER_ASSEMBLY &&
      built_grades != (1U << GRADE_PASSES)) {
    Judgement together = judge_units(hand_in, 0, hand_in->units->len);
    if (judgement_grade(&together) > judgement_grade(&best))
      return together;
  }
  if (built_grades & (built_grades - 1) || hand_in->units->len > count) {
    best.wrong = best.breach = NULL;
    best.doubt = arena_printf(best.arena,
                              "%u files could be the answer, and the score is the best one's. %s",
                              hand_in->units->len, verdicts->str);
  }
  return best;
}

// A file of no known kind may hide the answer: an archive, `f.s.txt`, or Moodle's online text.
static json_t *row_for_other_files(Marker *marker, const Submission *submission) {
  static const char *const ARCHIVES[] = {".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".xz", NULL};
  for (guint i = 0; i < submission->files->len; i++) {
    const char *file = submission->files->pdata[i], *extension = strrchr(file, '.');
    g_autofree char *name = g_path_get_basename(file),
                    *lower = g_ascii_strdown(extension ? extension : "", -1);
    bool is_archive = g_strv_contains(ARCHIVES, lower);
    if (!is_archive && (!submission->student || answer_kind_of(file) != ANSWER_UNKNOWN))
      continue;
    Judgement judgement = judgement_new(marker, NULL);
    if (is_archive)
      judgement.doubt = "it is an archive; unpack it in the student's folder, and check again";
    else
      judgement_add_doubt(&judgement, "it has '%s', which is not named as %s is", name,
                          answer_kind_name(marker->exercise->kind));
    json_decref(messages_take());
    return judgement_row(&judgement, submission->name, submission->student);
  }
  return NULL;
}

// What a student needs to step through the input that failed.
static json_t *describe_failure(Judgement *judgement) {
  const GString *input = judgement->trial->input;
  PageOrder order = {g_bytes_new(input->str, input->len), .is_brief = true};
  bool is_assembly = answer_kind_of(judgement_source(judgement)->name) == ANSWER_ASSEMBLY;
  return json_pack("{s:o*, s:o*}", "input",
                   judgement->is_on_routine ? NULL : json_text(input->str, input->len), "page",
                   is_assembly ? judgement_replay(judgement, order) : NULL);
}

// Rules are read in a confined job first. Z3 then gets only what ppc makes of rules that read well.
json_t *submission_judge(Marker *marker, const Submission *submission, const GPtrArray *all,
                         bool is_project) {
  HandIn hand_in = {marker, submission, all, NULL, g_ptr_array_new(), is_project};
  if (!read_candidates(&hand_in))
    return row_for_other_files(marker, submission);
  bool are_rules =
      answer_kind_of(((const Unit *)hand_in.units->pdata[0])->source->name) == ANSWER_RULES;
  if (!(are_rules ? job_finish(job_start(rehearse, &hand_in), g_string_new(""))
                  : submission_confine()))
    return NULL;
  Judgement judgement = judge_candidates(&hand_in, are_rules);
  const char *file = judgement_source(&judgement)->name;
  bool is_folder =
      submission->student && !g_str_has_suffix(submission->name, file) && judgement.units->len == 1;
  const char *name =
      is_folder ? arena_printf(marker->arena, "%s/%s", submission->name, file) : submission->name;
  json_t *row = judgement_row(&judgement, name, submission->student);
  if (submission->text && judgement.trial)
    json_object_set_new(row, "replay", describe_failure(&judgement));
  return row;
}
