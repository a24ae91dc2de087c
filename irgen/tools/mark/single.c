// Marks or runs one answer that a student has sent. Nothing of the model answer or of the
// reference's code is in what these return.
#include "irgen/tools/mark/submission.h"

#include "frontend/support/files.h"
#include "frontend/support/job.h"

static Marker *read_exercise(const char *path, Settings settings) {
  Arena *arena = arena_new();
  const Exercise *exercise = exercise_read(arena, path, NULL);
  return exercise ? marker_new(arena, exercise, settings) : NULL;
}

// A file that is not named gives an empty text.
static json_t *public_text(const Marker *marker, const char *path) {
  const Exercise *exercise = marker->exercise;
  if (!path)
    return json_string("");
  if ((exercise->model && file_is_same(path, exercise->model)) ||
      (exercise->kind == ANSWER_PP && file_is_same(path, exercise->reference))) {
    complain("students would see '%s', which is the answer", path);
    return NULL;
  }
  const Source *source = source_read(marker->arena, path, SOURCE_MAX_BYTES);
  return source ? json_text(source->text, (size_t)source->length) : NULL;
}

// One of small numbers, on which the reference ends.
static json_t *sample_input(const Marker *marker) {
  enum { TRIES = 20, MOST_STEPS = 10000 };
  Subject subject = {marker->reference->pp, .exercise = marker->exercise};
  for (guint32 seed = 0; seed < TRIES && !compilation_first_external(marker->reference); seed++) {
    ReferenceEnding ending;
    g_autoptr(Trial) trial = reference_run(
        &subject, (Draw){.range = {seed < TRIES / 2 ? 3 : 0, 7}, seed, .most_steps = MOST_STEPS},
        &ending);
    if (trial && ending == REFERENCE_ENDED)
      return json_text(trial->input->str, trial->input->len);
  }
  return json_string("");
}

json_t *mark_describe(const char *path, Settings settings) {
  const Marker *marker = read_exercise(path, settings);
  if (!marker)
    return NULL;
  const Exercise *exercise = marker->exercise;
  const char *sample = exercise->starter ? exercise->starter : exercise->model;
  return json_pack("{s:s?, s:o, s:s, s:s, s:o, s:o}", "title", exercise->title, "statement",
                   public_text(marker, exercise->statement), "target", exercise->target->name,
                   "extension", sample && strrchr(sample, '.') ? strrchr(sample, '.') : ".s",
                   "starter", public_text(marker, exercise->starter), "input",
                   sample_input(marker));
}

typedef struct {
  Marker *marker;
  Submission submission;
} Answer;

static json_t *judge_answer(void *context, int index) {
  (void)index;
  Answer *answer = context;
  return submission_judge(answer->marker, &answer->submission, g_ptr_array_new(), false);
}

static json_t *recover(void *context, int index) {
  (void)index;
  const Answer *answer = context;
  return row_of_failure(answer->marker, answer->submission.name, NULL);
}

json_t *mark_text(const char *path, Settings settings, const char *name, GBytes *text) {
  Answer answer = {read_exercise(path, settings), {name, "", .files = g_ptr_array_new(), text}};
  g_ptr_array_add(answer.submission.files, (char *)name);
  if (!answer.marker || !marker_prepare(answer.marker, NULL, false))
    return NULL;
  json_decref(messages_take()); // warnings about the exercise are not the student's
  json_t *rows = jobs_run((Batch){judge_answer, &answer, 1, .recover = recover});
  const Exercise *exercise = answer.marker->exercise;
  json_object_set_new(json_array_get(rows, 0), "points",
                      json_real(exercise->result_points + exercise->convention_points));
  return json_array_get(rows, 0);
}

json_t *mark_try(const char *path, Settings settings, const char *name, GBytes *text,
                 PageOrder order) {
  Marker *marker = read_exercise(path, settings);
  if (!marker || !submission_confine())
    return NULL;
  const Source *source =
      source_new(marker->arena, name, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
  GPtrArray *units = g_ptr_array_new();
  g_ptr_array_add(units, ARENA_NEW(marker->arena, Unit, .source = source));
  Judgement judgement = judgement_new(marker, units);
  return judgement_replay(&judgement, order);
}

bool mark_model(const char *path, Settings settings) {
  Marker *marker = read_exercise(path, settings);
  const char *model = marker ? marker->exercise->model : NULL;
  if (!model)
    return marker && marker_prepare(marker, NULL, false);
  GBytes *text = file_read(model, LARGEST_ASSEMBLY);
  const json_t *row = text ? mark_text(path, settings, g_path_get_basename(model), text) : NULL;
  if (row && !row_passes(row))
    caution("the model answer '%s' does not pass: %s", model, json_string_at(row, "reason"));
  return row;
}
