// As many jobs run at once as there are processors.
#include "irgen/page/parts.h"

#include "irgen/system/files.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool start(int descriptor, int index, json_t *(*job)(int, void *), void *context) {
  pid_t child = descriptor < 0 ? -1 : fork();
  if (child != 0)
    return child > 0;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  json_t *result = job(index, context);
  char *text = result ? json_dumps(result, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
  _exit(!text || !descriptor_write(descriptor, text, strlen(text)));
}

static bool finish_one(void) {
  int status;
  return wait(&status) > 0 && status == 0;
}

GString *page_run_jobs(int count, json_t *(*job)(int index, void *context), void *context) {
  g_autofree int *descriptors = g_new(int, (gsize)count);
  int started = 0, running = 0;
  bool is_well = true;
  for (; started < count && is_well; started++) {
    descriptors[started] = descriptor_in_memory("", 0);
    is_well = start(descriptors[started], started, job, context);
    running += is_well;
    // The first runs alone, so that a complaint about the program is made once.
    for (; running > 0 && (started == 0 || running == (int)g_get_num_processors()); running--)
      is_well &= finish_one();
  }
  for (; running > 0; running--)
    is_well &= finish_one();
  g_autoptr(GString) results = g_string_new("[");
  for (int i = 0; i < started && descriptors[i] >= 0; i++) {
    lseek(descriptors[i], 0, SEEK_SET);
    descriptor_read_all(descriptors[i], g_string_append(results, i ? "," : ""));
    close(descriptors[i]);
  }
  g_string_append_c(results, ']');
  return is_well ? g_steal_pointer(&results) : NULL;
}
