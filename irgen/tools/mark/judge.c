// Tries an answer on the inputs, and sorts what goes wrong into what is sure and what is in doubt.
#include "irgen/tools/mark/judge.h"

// An answer may be far slower than the reference. But once it has been stopped a few times, or has
// taken long in all, it gets less patience.
enum {
  BASE_STEPS = 2000000,
  STEPS_PER_STEP = 400,
  IMPATIENCE = 20,
  MOST_TIME_OUTS = 2,
  PATIENT_STEPS = 40000000
};
enum { OUTPUT_SLACK = 1 << 14, SLOW_RUN = BASE_STEPS / 20, FULL_WEIGHT = 20 };

const char *const GRADE_NAMES[] = {"does not build", "wrong", "breaks the convention", "to review",
                                   "passes"};

Judgement judgement_new(Marker *marker, const GPtrArray *units) {
  return (Judgement){marker, marker->arena, units, .instructions = -1};
}

Grade judgement_grade(const Judgement *judgement) {
  return judgement->unbuilt  ? GRADE_NOT_BUILT
         : judgement->wrong  ? GRADE_WRONG
         : judgement->breach ? GRADE_CONVENTION
         : judgement->doubt  ? GRADE_REVIEW
                             : GRADE_PASSES;
}

void judgement_take_errors(Judgement *judgement) {
  enum { MOST_SHOWN = 3 };
  json_auto_t *messages = messages_take(), *errors = json_array();
  for (size_t i = 0; i < json_array_size(messages) && json_array_size(errors) < MOST_SHOWN; i++)
    if (g_str_equal(json_string_at(json_array_get(messages, i), "severity"), "error"))
      json_array_append(errors, json_array_get(messages, i));
  g_autoptr(GString) text = g_string_new("");
  messages_draw(errors, false, text);
  g_string_replace(text, "ppc: error: ", "", 0);
  judgement->unbuilt = arena_printf(judgement->arena, "%s", g_strchomp(text->str));
}

void judgement_credit(Judgement *judgement, int right, int tried) {
  judgement->share_sum += tried ? (double)right / tried : 1;
  judgement->share_count++;
}

void judgement_add_doubt(Judgement *judgement, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vprintf(judgement->arena, format, arguments);
  va_end(arguments);
  judgement->doubt = judgement->doubt ? judgement->doubt : text;
}

static void attempt_clear(Attempt *attempt) {
  transcript_clear(&attempt->came);
  g_free(attempt->trouble);
  g_free(attempt->breach);
}

// Returns how many attempts count.
static int run_all(Judgement *judgement, const Examination *examination, Attempt *attempts) {
  const GPtrArray *trials = examination->subject->trials;
  int64_t total = 0;
  int count = 0;
  for (guint i = 0; i < trials->len; i++) {
    const Trial *trial = trials->pdata[i];
    int64_t most_steps = BASE_STEPS + STEPS_PER_STEP * trial->steps;
    if (judgement->time_out_count >= MOST_TIME_OUTS || total > PATIENT_STEPS || trial->is_vast)
      most_steps = (BASE_STEPS / 10 + 4 * trial->steps * STEPS_PER_STEP) / IMPATIENCE;
    Attempt attempt = {trial, transcript_new(), .steps = -1};
    examination->run(examination->context, &attempt, most_steps,
                     4 * trial->expected.text->len + OUTPUT_SLACK);
    if (trial->is_vast && attempt.trouble) {
      attempt_clear(&attempt);
      continue;
    }
    judgement->time_out_count += attempt.is_too_long;
    total += MAX(attempt.steps, 0);
    attempts[count++] = attempt;
  }
  return count;
}

// The credit is the share of the inputs, or of the different results if that is less. One result
// earns nothing, since an answer that always gives it has done no work.
static void give_credit(Judgement *judgement, const Attempt *attempts, int count) {
  g_autoptr(GHashTable) alike = g_hash_table_new(g_str_hash, g_str_equal);
  for (int i = 0; i < count; i++) {
    char *result = attempts[i].trial->expected.text->str;
    g_hash_table_insert(alike, result,
                        GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(alike, result)) + 1));
  }
  double results = 0;
  int right = 0;
  for (int i = 0; i < count; i++) {
    right += attempts[i].is_right;
    results +=
        attempts[i].is_right /
        (double)GPOINTER_TO_INT(g_hash_table_lookup(alike, attempts[i].trial->expected.text->str));
  }
  double share = (results < 1.001 ? 0 : results - 1) / MAX(g_hash_table_size(alike) - 1, 1);
  judgement->right_count += right;
  judgement->tried_count += count;
  int weight = MIN(count, FULL_WEIGHT); // a main block that reads nothing has one input
  judgement->share_sum += weight * (right == count ? 1 : MIN(share, (double)right / count));
  judgement->share_count += weight;
}

static const char *describe_input(Arena *arena, const Subject *subject, const Trial *trial) {
  if (!subject->routine)
    return excerpt_around(arena, trial->input, 0);
  g_autoptr(GString) text = g_string_new("");
  g_string_printf(text, "%s(", subject->routine->name.text);
  guint next = 0;
  for (const PpVariable *formal = subject->routine->formals; formal && next < trial->values->len;
       formal = formal->next) {
    const int32_t *values = &g_array_index(trial->values, int32_t, next++);
    bool is_array = pp_type_is_array(formal->type);
    guint count = is_array ? (guint)*values++ : 1;
    g_string_append(text, is_array ? "[" : "");
    for (guint i = 0; i < count; i++)
      if (formal->type.base == PP_TYPE_BOOLEAN)
        g_string_append_printf(text, "%s%s", i ? ", " : "", values[i] % 2 ? "true" : "false");
      else if (formal->type.base == PP_TYPE_BYTE)
        g_string_append_printf(text, "%s'%c'", i ? ", " : "", caller_character(values[i]));
      else
        g_string_append_printf(text, "%s%d", i ? ", " : "", values[i]);
    next += is_array ? count : 0;
    g_string_append_printf(text, "%s%s", is_array ? "]" : "", formal->next ? ", " : "");
  }
  g_string_append_c(text, ')');
  for (guint i = next; i < trial->values->len; i++)
    g_string_append_printf(text, "%s%d", i == next ? ", reading " : " ",
                           g_array_index(trial->values, int32_t, i));
  return excerpt_around(arena, text, 0);
}

static void show(Judgement *judgement, const Subject *subject, const Attempt *attempt) {
  const GString *expected = attempt->trial->expected.text, *came = attempt->came.text;
  size_t at = 0;
  while (at < expected->len && at < came->len && expected->str[at] == came->str[at])
    at++;
  judgement->input = describe_input(judgement->arena, subject, attempt->trial);
  judgement->trial = attempt->trial;
  judgement->is_on_routine = subject->routine;
  judgement->expected = excerpt_around(judgement->arena, expected, at);
  judgement->came = excerpt_around(judgement->arena, came, at);
  judgement->shows_breach = false;
}

typedef struct {
  const Attempt *wrong;     // the smallest, among the positive ones if there is one
  const Attempt *too_slow;  // the smallest that was stopped, if the answer is plainly slow
  bool has_positive_inputs; // and the exercise gives no range, so that the others are in doubt
  bool fails_positive;
} Failures;

static Failures find_failures(Judgement *judgement, const Subject *subject, const Attempt *attempts,
                              int count) {
  Failures failures = {0};
  bool may_doubt = subject->exercise->input_count == 0 && !judgement->marker->has_given_inputs &&
                   !judgement->is_project;
  for (const Attempt *attempt = attempts; attempt < attempts + count; attempt++) {
    judgement->is_slow |=
        attempt->is_right && attempt->steps > SLOW_RUN + STEPS_PER_STEP / 4 * attempt->trial->steps;
    failures.has_positive_inputs |=
        may_doubt && attempt->trial->values->len && trial_is_positive(attempt->trial);
  }
  for (const Attempt *attempt = attempts + count; attempt-- > attempts;) {
    bool is_positive = trial_is_positive(attempt->trial);
    if (attempt->is_too_long && judgement->is_slow) {
      failures.too_slow = attempt;
    } else if (!attempt->is_right &&
               (is_positive || !failures.fails_positive || !failures.has_positive_inputs)) {
      failures.wrong = attempt;
      failures.fails_positive |= is_positive;
    }
  }
  return failures;
}

static void blame(Judgement *judgement, const Examination *examination, Failures failures,
                  const char *evidence) {
  const Attempt *attempt = failures.wrong ? failures.wrong : failures.too_slow;
  if (!attempt && evidence)
    judgement_add_doubt(judgement, "%s", evidence);
  if (!attempt || judgement->wrong)
    return;
  const char *trouble = arena_printf(judgement->arena, "%s",
                                     attempt->trouble ? attempt->trouble : "its output is wrong");
  bool had_doubt = judgement->doubt;
  if (!failures.wrong)
    judgement_add_doubt(judgement, "it is right on the smaller inputs, but too slow on the larger");
  else if (evidence)
    judgement_add_doubt(judgement, "%s", evidence);
  else if (failures.has_positive_inputs && !failures.fails_positive)
    judgement_add_doubt(
        judgement, "it differs only at 0 or below, and the exercise gives no range of inputs: %s",
        trouble);
  else if (examination->may_be_unfair)
    judgement_add_doubt(
        judgement,
        "it is right in the program, but differs on other arguments, which may break what "
        "the routine takes for granted: %s",
        trouble);
  else
    judgement->wrong = trouble;
  if (judgement->wrong || !had_doubt)
    show(judgement, examination->subject, attempt);
}

// What it does on an input that is in doubt is not held against its convention either.
static void note_breach(Judgement *judgement, const Subject *subject, const Attempt *attempts,
                        int count, Failures failures) {
  for (const Attempt *attempt = attempts; attempt < attempts + count && !judgement->breach;
       attempt++) {
    if (!attempt->breach ||
        (!attempt->is_right && failures.has_positive_inputs && !failures.fails_positive))
      continue;
    judgement->breach = arena_printf(judgement->arena, "%s", attempt->breach);
    if (!judgement->wrong) {
      show(judgement, subject, attempt);
      judgement->shows_breach = true;
    }
  }
}

static void count_instructions(Judgement *judgement, const Attempt *attempts, int count) {
  judgement->instructions = 0;
  for (int i = 0; i < count && judgement->instructions >= 0; i++)
    if (!attempts[i].trial->is_for_answer)
      judgement->instructions = attempts[i].is_right && attempts[i].steps >= 0
                                    ? judgement->instructions + attempts[i].steps
                                    : -1;
}

void judgement_examine(Judgement *judgement, Examination examination) {
  Subject *subject = examination.subject;
  if (!judgement->marker->has_given_inputs && !judgement->is_project) {
    for (guint i = 0; i < judgement->units->len; i++)
      subject_add_constants(subject, ((const Unit *)judgement->units->pdata[i])->source->text,
                            true);
    subject_add_vast(subject);
  }
  subject_sort(subject);
  g_autofree Attempt *attempts = g_new(Attempt, subject->trials->len);
  int count = run_all(judgement, &examination, attempts);
  if (count == 0)
    return;
  for (int i = 0; i < count; i++)
    attempts[i].is_right = !attempts[i].trouble &&
                           g_string_equal(attempts[i].came.text, attempts[i].trial->expected.text);
  Failures failures = find_failures(judgement, subject, attempts, count);
  g_autofree char *evidence = NULL;
  if (failures.wrong && !examination.is_exact) {
    evidence = wording_compare(judgement->marker->reference->pp, attempts, count,
                               failures.has_positive_inputs);
    failures = find_failures(judgement, subject, attempts, count);
  }
  give_credit(judgement, attempts, count);
  blame(judgement, &examination, failures, evidence);
  note_breach(judgement, subject, attempts, count, failures);
  if (!subject->routine)
    count_instructions(judgement, attempts, count);
  for (int i = 0; i < count; i++)
    attempt_clear(&attempts[i]);
}

static char *without_comments_and_spaces(const char *text) {
  GString *code = g_string_new("");
  for (const char *at = text; *at; at++)
    if (*at == '#' || (at[0] == '/' && at[1] == '/'))
      at += strcspn(at, "\n") - 1;
    else if (!g_ascii_isspace(*at))
      g_string_append_c(code, *at);
  return g_string_free(code, false);
}

bool marker_is_starter(const Marker *marker, const Source *source) {
  if (!marker->starter)
    return false;
  g_autofree char *given = without_comments_and_spaces(marker->starter->text),
                  *handed_in = without_comments_and_spaces(source->text);
  return g_str_equal(given, handed_in);
}

void judge(Judgement *judgement) {
  AnswerKind kind = answer_kind_of(judgement_source(judgement)->name);
  switch (kind) {
  case ANSWER_ASSEMBLY:
    judge_assembly(judgement);
    break;
  case ANSWER_JAVA:
    judge_java(judgement);
    break;
  case ANSWER_RULES:
    judge_folding(judgement);
    break;
  case ANSWER_GRAPH:
    judge_graph(judgement);
    break;
  case ANSWER_UPP:
    judge_upp(judgement);
    break;
  case ANSWER_IR:
  case ANSWER_PP:
  case ANSWER_UNKNOWN:
    judge_compiled(judgement, kind == ANSWER_IR ? FORM_IR : FORM_PP);
    break;
  }
  judgement->is_starter =
      judgement->wrong && marker_is_starter(judgement->marker, judgement_source(judgement));
  judgement->wrong = judgement->is_starter ? "it is the starter, unchanged" : judgement->wrong;
}
