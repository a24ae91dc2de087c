// Builds and runs an answer, always in the sandbox, and says what became of it.
#include "irgen/tools/mark/grader.h"

#include "frontend/support/files.h"

#include <signal.h>

enum { BUILD_SECONDS = 20, LARGEST_PRODUCT = 32 << 20, OUTPUT_SLACK = 1 << 16 };
enum { STEPS_PER_SECOND = 20000, JAVA_SECONDS = 5, MOST_MESSAGE_LINES = 6 };

#define ASSEMBLY_PATH "/answer.s"

const Harness *grader_harness(const Grader *grader) {
  return grader->is_mips                             ? &HARNESS_MIPS
         : grader->target->machine.address_size == 4 ? &HARNESS_X86
                                                     : &HARNESS_X86_64;
}

static const char *inner_path(const Answer *answer) {
  return path_has_extension(answer->path, ".p")    ? "/answer.p"
         : path_has_extension(answer->path, ".ll") ? "/answer.ll"
                                                   : "/answer.upp";
}

static bool is_interpreted(const Answer *answer) {
  return !answer->assembly && path_has_extension(answer->path, ".upp");
}

static gboolean put_own_line(const GMatchInfo *match, GString *out, void *lines) {
  g_autofree char *digits = g_match_info_fetch(match, 0);
  guint64 number = g_ascii_strtoull(digits, NULL, 10);
  const GArray *map = lines;
  g_string_append_printf(
      out, "%d", number >= 1 && number <= map->len ? g_array_index(map, int, number - 1) : 0);
  return false;
}

// Puts a tool's first lines in the answer's own terms: its name, its lines and its labels.
static char *in_own_terms(const Answer *answer, const Program *program, const GString *message) {
  g_autofree char *valid = g_utf8_make_valid(message->str, (gssize)MIN(message->len, OUTPUT_SLACK));
  g_autoptr(GRegex) line_number = g_regex_new("(?<= line )\\d+", 0, 0, NULL);
  g_autofree char *mapped =
      program->lines->len
          ? g_regex_replace_eval(line_number, valid, -1, 0, 0, put_own_line, program->lines, NULL)
          : g_strdup(valid);
  g_autoptr(GString) text = g_string_new(g_strstrip(mapped));
  g_string_replace(text, OWN_PREFIX, "", 0);
  g_string_replace(text, answer->assembly ? ASSEMBLY_PATH : inner_path(answer), answer->path, 0);
  const char *end = text->str;
  for (int i = 0; i < MOST_MESSAGE_LINES && *end; i++)
    end += 1 + strcspn(end + 1, "\n");
  return g_strndup(text->str, (gsize)(end - text->str));
}

// The product comes out on standard output.
static void build_with(const Answer *answer, Program *program, SandboxJob job) {
  job.seconds = BUILD_SECONDS;
  job.most_output = LARGEST_PRODUCT;
  g_auto(SandboxResult) result = sandbox_run(&job);
  if (result.status != 0)
    program->complaint = result.errors->len ? in_own_terms(answer, program, result.errors)
                                            : g_strdup("building it takes too much time or memory");
  else if (result.output->len)
    g_string_append_len(g_string_truncate(program->bytes, 0), result.output->str,
                        (gssize)result.output->len);
}

static void assemble_x86(const Grader *grader, const Answer *answer, Program *program) {
  const char *const SCRIPT = "cc -no-pie -Wa,--noexecstack -o /tmp/a \"$@\" >&2 && cat /tmp/a";
  bool is_bare = !answer->partner && !g_hash_table_contains(answer->assembly->labels, "main");
  const char *command[] = {"sh",
                           "-c",
                           SCRIPT,
                           "cc",
                           grader->target->c_compiler[1],
                           ASSEMBLY_PATH,
                           answer->partner ? "/rest.s"
                           : is_bare       ? "-nostdlib"
                                           : NULL,
                           NULL};
  build_with(
      answer, program,
      (SandboxJob){command, .files = {{ASSEMBLY_PATH, program->bytes},
                                      {answer->partner ? "/rest.s" : NULL, answer->partner}}});
}

Program program_build(const Grader *grader, const Answer *answer, Spoiling spoiling) {
  Program program = {g_string_new_len(answer->text->str, (gssize)answer->text->len),
                     g_array_new(false, false, sizeof(int)), NULL};
  if (answer->assembly) {
    grader_harness(grader)->write(answer, spoiling, g_string_truncate(program.bytes, 0),
                                  program.lines);
    if (!grader->is_mips)
      assemble_x86(grader, answer, &program);
    return program;
  }
  const char *path = inner_path(answer);
  const char *checking[] = {SANDBOX_PPC, "-w", "-fsyntax-only", path, NULL};
  const char *compiling[] = {SANDBOX_PPC, "-w", "-target", grader->target->name,
                             path,        "-o", "-",       NULL};
  build_with(
      answer, &program,
      (SandboxJob){is_interpreted(answer) ? checking : compiling, .files = {{path, answer->text}}});
  return program;
}

void program_clear(Program *program) {
  g_string_free(program->bytes, true);
  g_array_unref(program->lines);
  g_free(program->complaint);
}

// A simulator reads a whole line for each integer.
static GString *input_for(const Grader *grader, const Trial *trial) {
  if (grader->reads_characters)
    return g_string_new_len(trial->input->str, (gssize)trial->input->len);
  GString *input = g_string_new("");
  g_auto(GStrv) words = g_strsplit_set(trial->input->str, " \t\r\n\xEF\xBB\xBF", -1);
  for (char **word = words; *word; word++)
    if (**word)
      g_string_append_printf(input, "%s\n", *word);
  return input;
}

static SandboxResult execute(const Grader *grader, const Answer *answer, const Program *program,
                             const Trial *trial) {
  static const char *const SPIM[] = {"spim",    "-stext",  "2000000", "-sdata",      "262144",
                                     "-lstack", "8388608", "-file",   ASSEMBLY_PATH, NULL};
  static const char *const MARS[] = {"java",
                                     "-Xmx256m",
                                     "-XX:-UsePerfData",
                                     "-XX:+UseSerialGC",
                                     "-XX:TieredStopAtLevel=1",
                                     "-Djava.awt.headless=true",
                                     "-Djava.util.prefs.userRoot=/tmp",
                                     "-Djava.util.logging.config.file=/dev/null",
                                     "-cp",
                                     SANDBOX_MARS,
                                     "Mars",
                                     "nc",
                                     "me",
                                     ASSEMBLY_PATH,
                                     NULL};
  static const char *const INTERPRETER[] = {SANDBOX_PPC, "-w", "-iupp", "/answer.upp", NULL};
  static const char *const NATIVE[] = {"/answer", NULL};
  g_autoptr(GString) input = input_for(grader, trial);
  SandboxJob job = {NATIVE,
                    {{"/answer", program->bytes}},
                    input->str,
                    input->len,
                    trial->expected->len + OUTPUT_SLACK,
                    1 + (int)(trial->steps / STEPS_PER_SECOND),
                    true,
                    NULL};
  if (is_interpreted(answer) || grader->is_mips) {
    job.mars = is_interpreted(answer) ? NULL : grader->mars;
    job.command = is_interpreted(answer) ? INTERPRETER : job.mars ? MARS : SPIM;
    job.files[0].path = is_interpreted(answer) ? "/answer.upp" : ASSEMBLY_PATH;
    job.seconds *= job.mars ? JAVA_SECONDS : 1;
    job.is_native = false;
  }
  return sandbox_run(&job);
}

// Takes off what the simulator and the harness wrote.
static void read_marks(Run *run, bool has_banner) {
  GString *output = run->output;
  const char *loaded = has_banner ? strstr(output->str, "Loaded: ") : NULL;
  if (loaded && strchr(loaded, '\n'))
    g_string_erase(output, 0, strchr(loaded, '\n') + 1 - output->str);
  size_t tail = output->len - MIN(output->len, strlen(HARNESS_MARK) + 16);
  const char *mark =
      memmem(output->str + tail, output->len - tail, HARNESS_MARK, strlen(HARNESS_MARK));
  const char *letter = mark ? mark + strlen(HARNESS_MARK) : "";
  if (!*letter)
    return;
  int64_t number = g_ascii_strtoll(letter + 1, NULL, 10);
  if (*letter == MARK_BROKEN)
    run->broken = (int)CLAMP(number, 0, INT32_MAX);
  else
    run->instructions = CLAMP(number, 0, INT32_MAX);
  g_string_truncate(output, (gsize)(mark - output->str));
}

static char *trouble_of(const Answer *answer, const Program *program, const SandboxResult *result,
                        bool is_simulated) {
  int signal = result->status - 128;
  if (result->errors->len && (is_simulated || (result->status != 0 && signal <= 0)) &&
      g_strstrip(result->errors->str)[0])
    return in_own_terms(answer, program,
                        g_string_set_size(result->errors, strlen(result->errors->str)));
  if (signal == SIGKILL || signal == SIGXCPU)
    return g_strdup("it does not end in time");
  if (signal == SIGXFSZ)
    return g_strdup("it writes far too much");
  bool is_fatal = signal == SIGSEGV || signal == SIGFPE || signal == SIGILL || signal == SIGBUS ||
                  signal == SIGABRT || signal == SIGTRAP;
  return is_fatal ? g_strdup_printf("it crashes: %s", g_strsignal(signal)) : NULL;
}

Run program_run(const Grader *grader, const Answer *answer, const Program *program,
                const Trial *trial) {
  g_auto(SandboxResult) result = execute(grader, answer, program, trial);
  bool is_simulated = grader->is_mips && answer->assembly;
  Run run = {g_string_new_len(result.output->str, (gssize)result.output->len),
             trouble_of(answer, program, &result, is_simulated), .broken = -1, .instructions = -1};
  run.is_endless = result.status == 128 + SIGKILL;
  run.is_unbuilt = is_simulated && run.trouble &&
                   (strstr(run.trouble, "(parser)") || strstr(run.trouble, "undefined symbol") ||
                    strstr(run.trouble, " column "));
  if (answer->assembly)
    read_marks(&run, is_simulated && !grader->mars);
  return run;
}

void run_clear(Run *run) {
  g_string_free(run->output, true);
  g_free(run->trouble);
}
