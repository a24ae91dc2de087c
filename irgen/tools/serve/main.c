// The ppc-serve command.
#include "frontend/support/big_stack.h"
#include "frontend/support/files.h"
#include "irgen/config.h"
#include "irgen/tools/serve/serve.h"

#include <errno.h>
#include <getopt.h>
#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { DEFAULT_PORT = 8080, MOST_DESCRIPTORS = 4096 };

static const char USAGE[] =
    "Usage: ppc-serve [-listen HOST:PORT] [FOLDER]\n\n"
    "Serves ppc's page, with an editor, and the exercises of FOLDER or else ppc's own.\n"
    "It listens on localhost:8080. With -listen 0.0.0.0:8080, other machines can reach it.\n";

typedef struct {
  char *host;
  guint64 port;
  const char *folder; // or NULL
  bool has_served;
} Command;

static void show_messages(void) {
  json_auto_t *messages = messages_take();
  g_autoptr(GString) text = g_string_new("");
  messages_draw(messages, false, text);
  descriptor_write(STDERR_FILENO, text->str, text->len);
}

static void give_up(const char *message) {
  dprintf(STDERR_FILENO, "ppc-serve: error: %s\n", message);
  _exit(1);
}

static bool read_address(const char *text, Command *command) {
  const char *colon = strrchr(text, ':');
  if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 0, UINT16_MAX, &command->port, NULL))
    return complain("-listen takes HOST:PORT, as in 0.0.0.0:8080, and not '%s'", text);
  bool has_brackets = *text == '[' && colon[-1] == ']';
  g_free(command->host);
  command->host = g_strndup(text + has_brackets, (gsize)(colon - text) - 2 * (gsize)has_brackets);
  return true;
}

static void stop(evutil_socket_t unused, short what, void *server) {
  (void)unused, (void)what;
  server_stop(server);
}

static void run(struct event_base *events, Server *server, const Command *command) {
  struct event *terminate = evsignal_new(events, SIGTERM, stop, server),
               *interrupt = evsignal_new(events, SIGINT, stop, server);
  event_add(terminate, NULL);
  event_add(interrupt, NULL);
  show_messages();
  dprintf(STDOUT_FILENO,
          strchr(command->host, ':') ? "ppc is at http://[%s]:%d/\n" : "ppc is at http://%s:%d/\n",
          command->host, server_port(server));
  event_base_dispatch(events);
  event_free(terminate);
  event_free(interrupt);
  server_free(server);
}

static void serve(void *argument) {
  Command *command = argument;
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL),
                  *folder = g_path_get_dirname(program ? program : "."),
                  *examples = g_canonicalize_filename("../share/ppc/examples", folder);
  json_auto_t *library = library_read(examples, command->folder);
  struct event_base *events = event_base_new();
  const char *host = g_str_equal(command->host, "localhost") ? "127.0.0.1" : command->host;
  Server *server = library ? server_new(events, host, (int)command->port, library) : NULL;
  command->has_served = server;
  if (server)
    run(events, server, command);
  event_base_free(events);
}

static bool obey(int count, char **arguments, Command *command) {
  static const struct option OPTIONS[] = {
      {"listen", true, NULL, 'l'}, {"help", false, NULL, 'h'}, {"version", false, NULL, 'v'}, {0}};
  for (int option; (option = getopt_long_only(count, arguments, "", OPTIONS, NULL)) != -1;) {
    if (option == 'h' || option == 'v')
      return dprintf(STDOUT_FILENO, "%s", option == 'h' ? USAGE : "ppc-serve " PPC_VERSION "\n") >
             0;
    if (option != 'l' || !read_address(optarg, command))
      return false;
  }
  if (count > optind + 1)
    return complain("ppc-serve takes one folder of exercises");
  command->folder = arguments[optind];
  mallopt(M_ARENA_MAX, 1); // a second thread's own heap would grow one page at a time
  mallopt(M_TOP_PAD, 4 << 20);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGCHLD, SIG_DFL);
  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){MIN(files.rlim_max, MOST_DESCRIPTORS), files.rlim_max});
  return (big_stack_run(serve, command) ||
          complain("cannot reserve a stack: %s", strerror(errno))) &&
         command->has_served;
}

int main(int count, char **arguments) {
  on_fatal_error = give_up;
  Command command = {g_strdup("localhost"), .port = DEFAULT_PORT};
  bool has_succeeded = obey(count, arguments, &command);
  show_messages();
  g_free(command.host);
  return !has_succeeded;
}
