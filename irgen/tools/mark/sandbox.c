// Everything goes in and out through files in memory, so no folder is shared. A limit on the size
// of files bounds the output. `timeout` stops what waits without computing.
#include "irgen/tools/mark/sandbox.h"

#include "frontend/support/files.h"

#include <errno.h>
#include <glob.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FIRST_GIVEN = 3, MEMORY_BYTES = 1 << 30, WAIT_FACTOR = 5 };

#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)
#define REFUSE_CALL(number) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), REFUSE
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

// The limits are on one process. So these calls are refused: those that start another, and those
// that take memory outside it (System V's, memfd_create, and unshare, which could mount a tmpfs).
static const struct sock_filter ONE_PROCESS[] = {
    LOAD(nr),
    BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, 425, 0, 1), // io_uring, clone3, all that is newer, and x32
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
    LOAD(arch),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_I386, 0, 20),
    LOAD(nr),
    REFUSE_CALL(2),
    REFUSE_CALL(120),
    REFUSE_CALL(190),
    REFUSE_CALL(117),
    REFUSE_CALL(393),
    REFUSE_CALL(395),
    REFUSE_CALL(399),
    REFUSE_CALL(356),
    REFUSE_CALL(310),
    ALLOW,
    LOAD(nr),
    REFUSE_CALL(56),
    REFUSE_CALL(57),
    REFUSE_CALL(58),
    REFUSE_CALL(29),
    REFUSE_CALL(64),
    REFUSE_CALL(68),
    REFUSE_CALL(319),
    REFUSE_CALL(272),
    ALLOW};

typedef struct {
  GStrvBuilder *command;
  int given[3], targets[3], given_count;
} Launch;

#define ADD(...) g_strv_builder_add_many(launch->command, __VA_ARGS__, NULL)

static void add_number(Launch *launch, const char *prefix, size_t number) {
  g_autofree char *word = g_strdup_printf("%s%zu", prefix, number);
  ADD(word);
}

// Adds the number of a descriptor from which bubblewrap can read the bytes.
static void give(Launch *launch, const void *bytes, size_t size) {
  int index = launch->given_count++;
  launch->given[index] = descriptor_in_memory(bytes, size);
  launch->targets[index] = FIRST_GIVEN + index;
  add_number(launch, "", (size_t)launch->targets[index]);
}

static void show_system(Launch *launch, const char *pattern) {
  glob_t found;
  if (glob(pattern, GLOB_BRACE, NULL, &found) == 0)
    for (char **path = found.gl_pathv; *path; path++)
      ADD("--ro-bind-try", *path, *path);
  globfree(&found);
}

static void describe_files(Launch *launch, const SandboxJob *job) {
  g_autofree char *ppc = g_file_read_link("/proc/self/exe", NULL);
  show_system(launch, "{,/usr}/{bin,lib*}");
  show_system(launch, "/etc/{alternatives,ld.so.cache}");
  if (strcmp(job->command[0], SANDBOX_PPC) == 0)
    ADD("--ro-bind", ppc, SANDBOX_PPC);
  if (job->mars) {
    show_system(launch, "/etc/java*");
    ADD("--proc", "/proc", "--ro-bind", job->mars, SANDBOX_MARS);
  }
  ADD("--dev-bind", "/dev/null", "/dev/null", "--size", "67108864", "--tmpfs", "/tmp");
  for (size_t i = 0; i < G_N_ELEMENTS(job->files) && job->files[i].path; i++) {
    ADD("--perms", "0555", "--file");
    give(launch, job->files[i].contents->str, job->files[i].contents->len);
    ADD(job->files[i].path);
  }
  ADD("--remount-ro", "/", "--chdir", "/");
}

static void describe(Launch *launch, const SandboxJob *job) {
  ADD("timeout", "--signal=KILL");
  add_number(launch, "", WAIT_FACTOR * ((size_t)job->seconds + 1));
  g_autofree char *bubblewrap = g_find_program_in_path("bwrap");
  ADD(bubblewrap ? bubblewrap : "bwrap", "--unshare-all", "--die-with-parent", "--new-session",
      "--cap-drop", "ALL", "--clearenv", "--setenv", "PATH", "/usr/bin:/bin");
  describe_files(launch, job);
  if (job->is_native) {
    ADD("--seccomp");
    give(launch, ONE_PROCESS, sizeof ONE_PROCESS);
  }
  ADD("prlimit", "--core=0");
  add_number(launch, "--cpu=", (size_t)job->seconds);
  add_number(launch, "--fsize=", job->most_output);
  if (!job->mars) // Java reserves far more than it uses, and is given a limit of its own
    add_number(launch, "--as=", MEMORY_BYTES);
  g_strv_builder_addv(launch->command, (const char **)job->command);
}

static GString *take_contents(int descriptor) {
  GString *text = g_string_new("");
  lseek(descriptor, 0, SEEK_SET);
  descriptor_read_all(descriptor, text);
  close(descriptor);
  return text;
}

SandboxResult sandbox_run(const SandboxJob *job) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  Launch launch = {.command = builder};
  describe(&launch, job);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  int input = descriptor_in_memory(job->input, job->input_size);
  int output = descriptor_in_memory("", 0), errors = descriptor_in_memory("", 0), status = 0;
  GPid child;
  g_autoptr(GError) error = NULL;
  // Bubblewrap is process 1 inside, so an answer that has /proc can read its environment.
  const char *const no_environment[] = {NULL};
  if (g_spawn_async_with_pipes_and_fds(NULL, (const char **)command, no_environment,
                                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                       input, output, errors, launch.given, launch.targets,
                                       (gsize)launch.given_count, &child, NULL, NULL, NULL, &error))
    waitpid(child, &status, 0);
  close(input);
  for (int i = 0; i < launch.given_count; i++)
    close(launch.given[i]);
  SandboxResult result = {take_contents(output), take_contents(errors),
                          WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status)};
  if (error) {
    g_string_assign(result.errors, error->message);
    result.status = 127;
  }
  return result;
}

void sandbox_result_clear(SandboxResult *result) {
  if (!result->output)
    return;
  g_string_free(g_steal_pointer(&result->output), true);
  g_string_free(g_steal_pointer(&result->errors), true);
}
