// Runs the reference in the interpreter, within bounds on its steps, its arrays and its output. A
// value is drawn only when the program asks for one, so an input holds nothing that it does not
// read.
#include "irgen/tools/mark/trials.h"

#include "frontend/pp/interpret.h"

enum { MOST_VALUES = 200, MOST_OUTPUT = 1 << 20, ELEMENTS_PER_STEP = 8, MOST_ELEMENTS = 200000 };
// With no range given, an answer may well compute a term more than the reference does.
enum { LARGEST_SAFE = 1 << 30 };

typedef struct {
  const Subject *subject;
  Draw draw;
  Trial *trial;
  GRand *random;
  int line_count;
  size_t consumed;
  int64_t element_count, largest;
} Session;

Transcript transcript_new(void) {
  return (Transcript){g_string_new(""), g_array_new(false, false, sizeof(WrittenNumber))};
}

void transcript_clear(Transcript *transcript) {
  g_string_free(transcript->text, true);
  g_array_unref(transcript->numbers);
}

void trial_free(void *pointer) {
  Trial *trial = pointer;
  g_free(trial->name);
  g_string_free(trial->input, true);
  g_array_unref(trial->values);
  transcript_clear(&trial->expected);
  g_hash_table_unref(trial->reached);
  g_free(trial);
}

bool trial_is_positive(const Trial *trial) {
  for (guint i = 0; i < trial->values->len; i++)
    if (g_array_index(trial->values, int32_t, i) <= 0)
      return false;
  return true;
}

// The ranges are those of a routine's arguments too. If it has another number of them, each is at
// least what every input is.
Interval subject_range(const Subject *subject, int rank) {
  const Exercise *exercise = subject->exercise;
  if (exercise->input_count == 0)
    return (Interval){INT32_MIN, INT32_MAX};
  Interval range = exercise->inputs[MIN(rank, exercise->input_count - 1)];
  bool reads_in_order =
      !subject->routine || subject->routine->formal_count == exercise->input_count;
  for (int i = 0; !reads_in_order && i < exercise->input_count; i++)
    range = (Interval){MAX(range.least, exercise->inputs[i].least),
                       MAX(range.most, exercise->inputs[i].most)};
  return range;
}

static int32_t between(GRand *random, int64_t least, int64_t most) {
  return (int32_t)(least + (int64_t)(g_rand_int(random) % (uint64_t)(most - least + 1)));
}

// Now and then it is 0, which may end a list. One outside the exercise's range is drawn again.
static int32_t draw_value(const Session *session, int rank) {
  Draw draw = session->draw;
  Interval allowed = subject_range(session->subject, rank);
  int32_t value = rank < draw.count ? draw.values[rank]
                  : rank > 0 && between(session->random, 0, 11) == 0
                      ? 0
                      : between(session->random, draw.range.least, draw.range.most);
  return value >= allowed.least && value <= allowed.most
             ? value
             : between(session->random, allowed.least, allowed.most);
}

// For a program that reads characters. A value of the draw is then a character's code. Half of the
// other characters are of the few that programs tell apart, and so recur.
static void draw_text(const Session *session, GString *input) {
  static const char LETTERS[] = "aabeez  AZ09.(";
  if (session->line_count <= session->draw.count) {
    int32_t code = session->draw.values[session->line_count - 1];
    g_string_append_printf(input, "a%c", code >= ' ' && code <= '~' ? code : 'b');
  }
  for (int length = between(session->random, -2, (int)session->draw.seed % 20); length > 0;
       length--)
    g_string_append_c(input, between(session->random, 0, 1)
                                 ? LETTERS[between(session->random, 0, sizeof LETTERS - 2)]
                                 : (char)between(session->random, 'a', 'z'));
}

// Each value has a line to itself, as a simulator's system call needs. Text ends with empty lines,
// so that a program that cannot see the end of its input may stop too.
static void draw_line(Session *session) {
  Trial *trial = session->trial;
  bool is_text = session->subject->program->reads_characters && session->draw.seed % 4 > 0;
  int last = is_text ? MAX(session->draw.count, 1 + (int)session->draw.seed % 3) : MOST_VALUES;
  if (session->line_count++ >= last + 2 * is_text)
    return;
  if (!is_text) {
    int32_t value = draw_value(session, (int)trial->values->len);
    g_array_append_val(trial->values, value);
    g_string_append_printf(trial->input, "%d", value);
  } else if (session->line_count <= last) {
    draw_text(session, trial->input);
  }
  g_string_append_c(trial->input, '\n');
}

static size_t read_input(void *context, char *bytes, size_t capacity) {
  Session *session = context;
  const GString *input = session->trial->input;
  if (!session->draw.text && session->consumed == input->len)
    draw_line(session);
  size_t count = MIN(capacity, input->len - session->consumed);
  memcpy(bytes, input->str + session->consumed, count);
  session->consumed += count;
  return count;
}

static void write_output(void *context, const char *bytes, size_t count) {
  g_string_append_len(((Session *)context)->trial->expected.text, bytes, (gssize)count);
}

static void ignore_error(void *context, const char *bytes, size_t count) {
  (void)context, (void)bytes, (void)count;
}

static bool take_steps(const Session *session, int64_t count) {
  return (session->trial->steps += count) <= session->draw.most_steps &&
         session->trial->expected.text->len <= MOST_OUTPUT;
}

static bool watch_test(void *context, const PpStmt *stmt, bool holds) {
  const Session *session = context;
  g_hash_table_add(session->trial->reached, (char *)stmt + holds);
  return take_steps(session, 1);
}

static void watch_value(void *context, int64_t value) {
  Session *session = context;
  session->largest = MAX(session->largest, value < 0 ? -(value + 1) : value);
}

// An answer has only a simulator's heap, and frees nothing.
static bool watch_array(void *context, int32_t length) {
  Session *session = context;
  session->element_count += (int64_t)MAX(length, 0) + 1;
  return session->element_count <= MOST_ELEMENTS &&
         take_steps(session, MAX(length, 0) / ELEMENTS_PER_STEP);
}

static void watch_number(void *context) {
  const Transcript *expected = &((Session *)context)->trial->expected;
  ppc_flush();
  g_array_append_val(expected->numbers, ((WrittenNumber){expected->text->len, false}));
}

static bool call_external(void *context, const PpRoutine *routine, const int32_t *arguments,
                          int32_t *result) {
  enum { STEPS_PER_CALL = 100 };
  const Session *session = context;
  const Subject *subject = session->subject;
  ppc_flush();
  return take_steps(session, STEPS_PER_CALL) &&
         subject->call_external(subject->context, routine, arguments, result,
                                session->trial->expected.text);
}

Trial *reference_run(const Subject *subject, Draw draw, ReferenceEnding *ending) {
  static const PpWatcher WATCHER = {watch_test, watch_value, watch_array, watch_number,
                                    call_external};
  static GRand *random; // making one takes longer than a short run
  random = random ? random : g_rand_new_with_seed(0);
  if (!draw.text)
    g_rand_set_seed(random, draw.seed);
  Trial *trial = g_new(Trial, 1);
  *trial = (Trial){NULL, g_string_new(""), g_array_new(false, false, sizeof(int32_t)),
                   transcript_new(), .reached = g_hash_table_new(NULL, NULL)};
  if (draw.text)
    g_string_append_len(trial->input, draw.text->str, (gssize)draw.text->len);
  else if (subject->routine)
    g_string_printf(trial->input, "%d\n", subject->routine->index);
  Session session = {subject, draw, trial, .random = random};
  int status = pp_interpret(
      subject->program, &(PpcConsole){read_input, write_output, ignore_error, &session}, &WATCHER);
  int64_t limit = subject->exercise->input_count || draw.text ? INT32_MAX : LARGEST_SAFE;
  *ending = status != 0               ? REFERENCE_FAILED
            : session.largest > limit ? REFERENCE_OVERFLOWED
                                      : REFERENCE_ENDED;
  return trial;
}
