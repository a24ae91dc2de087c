// The ppc-lsp command. A message is lines of headers, an empty line, and a body of the stated
// length.
#include "frontend/support/big_stack.h"
#include "irgen/config.h"
#include "irgen/tools/editor/session.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define LENGTH_HEADER "Content-Length:"
enum { LARGEST_MESSAGE = 64 << 20, LONGEST_HEADER = 1024, NO_LENGTH = -1, END_OF_INPUT = -2 };

static void give_up(const char *message) {
  dprintf(STDERR_FILENO, "ppc-lsp: error: %s\n", message);
  _exit(1);
}

// The header is sought anywhere in a line, since the body of a faulty message may stand before it.
static gint64 read_headers(void) {
  gint64 length = NO_LENGTH;
  char line[LONGEST_HEADER];
  while (fgets(line, sizeof line, stdin)) {
    const char *header = strcasestr(line, LENGTH_HEADER);
    if (header && !g_ascii_string_to_signed(g_strstrip((char *)header + strlen(LENGTH_HEADER)), 10,
                                            0, G_MAXINT64, &length, NULL))
      length = NO_LENGTH;
    if (g_str_equal(line, "\r\n") || g_str_equal(line, "\n"))
      return length;
  }
  return END_OF_INPUT;
}

static json_t *receive(Session *session, gint64 length) {
  if (length == NO_LENGTH)
    return session_refuse("a message needs a Content-Length");
  if (length > LARGEST_MESSAGE)
    return session_refuse("a message has at most 64 MB");
  g_autofree char *body = g_malloc((gsize)length + 1);
  return session_receive(session, body, fread(body, 1, (size_t)length, stdin));
}

static void converse(void *argument) {
  Session *session = argument;
  for (gint64 length; !session->has_ended && (length = read_headers()) != END_OF_INPUT;) {
    json_auto_t *reply = receive(session, length);
    g_autofree char *text = json_dumps(reply, JSON_COMPACT);
    if (text)
      printf(LENGTH_HEADER " %zu\r\n\r\n%s", strlen(text), text);
    fflush(stdout);
  }
  session_clear(session);
}

// Clients pass options of their own, such as --stdio, which change nothing.
int main(int count, char **arguments) {
  on_fatal_error = give_up;
  if (count > 1 &&
      (g_str_has_suffix(arguments[1], "-help") || g_str_has_suffix(arguments[1], "-version")))
    return puts("ppc-lsp " PPC_VERSION "\nAn editor starts it, and speaks the Language Server "
                "Protocol on its standard input and output.") < 0;
  signal(SIGCHLD, SIG_DFL);
  Session session = {0};
  if (!big_stack_run(converse, &session))
    give_up("cannot reserve a stack");
  return !session.is_shut_down;
}
