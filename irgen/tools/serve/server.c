// Accepts connections, refuses what is foreign, and sends each request to its handler.
#include "irgen/tools/serve/parts.h"

#include <arpa/inet.h>
#include <errno.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/wait.h>

enum { LARGEST_HEADERS = 16 << 10, IDLE_SECONDS = 30, BACKLOG = 1024 };
enum { STOPPING_SECONDS = 5, SENDING_MICROSECONDS = 300000 };

struct Server {
  struct event_base *events;
  struct evhttp *http;
  struct evhttp_bound_socket *socket; // NULL once it is stopping
  struct event *child_signal, *deadline, *pause;
  const json_t *library;
  Queue *quick, *slow;
  int port;
  bool is_local;
};

static const struct {
  const char *path;
  Answer *answer;
  bool is_slow;
} ROUTES[] = {{"/api/compile", answer_compile, false},
              {"/api/run", answer_run, true},
              {"/api/prove", answer_prove, true},
              {"/api/check", answer_check, true}};

// Another site could otherwise reach a server on localhost through its visitor's browser.
static bool is_foreign(struct evhttp_request *request) {
  const struct evkeyvalq *headers = evhttp_request_get_input_headers(request);
  const char *host = evhttp_find_header(headers, "Host"),
             *origin = evhttp_find_header(headers, "Origin");
  return !host ||
         !g_regex_match_simple("^(localhost|127(\\.\\d+){3}|\\[::1\\])(:\\d+)?$", host,
                               G_REGEX_CASELESS, 0) ||
         (origin && !(g_str_has_prefix(origin, "http://") &&
                      g_ascii_strcasecmp(origin + strlen("http://"), host) == 0));
}

static void send_file(const Server *server, struct evhttp_request *request, const char *path) {
  g_autoptr(GString) body = g_string_new("");
  const char *type = asset_find(path, body);
  if (g_str_equal(path, "/api/library")) {
    library_write(server->library, body);
    type = "application/json";
  }
  if (!type)
    reply_with_error(request, HTTP_NOTFOUND, "there is nothing at this address");
  else if (evhttp_request_get_command(request) == EVHTTP_REQ_POST)
    reply_with_error(request, HTTP_BADMETHOD, "this address takes GET");
  else
    reply(request, HTTP_OK, type, body);
}

static void handle(struct evhttp_request *request, void *context) {
  const Server *server = context;
  const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
  size_t route = 0;
  while (route < G_N_ELEMENTS(ROUTES) && g_strcmp0(ROUTES[route].path, path) != 0)
    route++;
  if (server->is_local && is_foreign(request))
    reply_with_error(request, HTTP_FORBIDDEN,
                     "this server answers only its own page, on localhost");
  else if (!server->socket)
    reply_with_error(request, HTTP_SERVUNAVAIL, "the server is stopping");
  else if (route == G_N_ELEMENTS(ROUTES))
    send_file(server, request, path ? path : "");
  else if (evhttp_request_get_command(request) != EVHTTP_REQ_POST)
    reply_with_error(request, HTTP_BADMETHOD, "this address takes POST");
  else
    queue_add(ROUTES[route].is_slow ? server->slow : server->quick, request, ROUTES[route].answer);
}

static void end_if_done(const Server *server) {
  if (!server->socket && queue_is_empty(server->quick) && queue_is_empty(server->slow))
    event_base_loopexit(server->events, &(struct timeval){.tv_usec = SENDING_MICROSECONDS});
}

// As the first process of a container, the server inherits the jobs of a child that it has killed.
static void collect_orphans(const Server *server) {
  for (siginfo_t ended = {0}; waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
                              ended.si_pid && !queue_has_child(server->quick, ended.si_pid) &&
                              !queue_has_child(server->slow, ended.si_pid);)
    waitpid(ended.si_pid, NULL, 0);
}

static void collect(evutil_socket_t unused, short what, void *context) {
  (void)unused, (void)what;
  const Server *server = context;
  queue_collect(server->quick);
  queue_collect(server->slow);
  collect_orphans(server);
  end_if_done(server);
}

static void abandon(evutil_socket_t unused, short what, void *context) {
  (void)unused, (void)what;
  const Server *server = context;
  queue_abandon(server->quick);
  queue_abandon(server->slow);
  end_if_done(server);
}

// Accepting fails once the descriptors run out, and trying again at once would only spin. This
// timer takes it up again.
static void resume_accepting(evutil_socket_t unused, short what, void *context) {
  (void)unused, (void)what;
  const Server *server = context;
  if (server->socket)
    evconnlistener_enable(evhttp_bound_socket_get_listener(server->socket));
}

static void pause_accepting(struct evconnlistener *listener, void *unused) {
  (void)unused;
  evconnlistener_disable(listener);
}

// `host` is an address, since a name would need the C library's resolver.
static struct evconnlistener *listen_at(Server *server, const char *host, int port) {
  union {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
  } address = {0};
  bool is_four = inet_pton(AF_INET, host, &address.four.sin_addr) == 1;
  if (!is_four && inet_pton(AF_INET6, host, &address.six.sin6_addr) != 1) {
    complain(
        "'%s' is no address; use localhost, 0.0.0.0 for every network, or one of this machine's",
        host);
    return NULL;
  }
  address.any.sa_family = is_four ? AF_INET : AF_INET6;
  address.four.sin_port = htons((uint16_t)port); // both families have it in the same place
  server->is_local =
      is_four ? g_str_has_prefix(host, "127.") : IN6_IS_ADDR_LOOPBACK(&address.six.sin6_addr);
  socklen_t size = is_four ? sizeof address.four : sizeof address.six;
  struct evconnlistener *listener = evconnlistener_new_bind(
      server->events, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
      BACKLOG, &address.any, (int)size);
  if (!listener) {
    complain("cannot listen on port %d of %s: %s", port, host, strerror(errno));
    return NULL;
  }
  setsockopt(evconnlistener_get_fd(listener), IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  getsockname(evconnlistener_get_fd(listener), &address.any, &size);
  server->port = ntohs(address.four.sin_port);
  evconnlistener_set_error_cb(listener, pause_accepting);
  return listener;
}

Server *server_new(struct event_base *events, const char *host, int port, const json_t *library) {
  g_autofree Server *server = g_new0(Server, 1);
  *server = (Server){events, .library = library};
  struct evconnlistener *listener = listen_at(server, host, port);
  if (!listener)
    return NULL;
  server->http = evhttp_new(events);
  server->socket = evhttp_bind_listener(server->http, listener);
  evhttp_set_allowed_methods(server->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD | EVHTTP_REQ_POST);
  evhttp_set_max_headers_size(server->http, LARGEST_HEADERS);
  evhttp_set_max_body_size(server->http, LARGEST_BODY);
  evhttp_set_flags(server->http, EVHTTP_SERVER_LINGERING_CLOSE);
  evhttp_set_timeout(server->http, IDLE_SECONDS);
  evhttp_set_gencb(server->http, handle, server);
  int processors = (int)g_get_num_processors();
  server->quick = queue_new(events, library, (QueueLimits){4 * processors, 200, 10, 0});
  server->slow = queue_new(events, library, (QueueLimits){4 * processors, 100, 60, 19});
  server->child_signal = evsignal_new(events, SIGCHLD, collect, server);
  server->deadline = evtimer_new(events, abandon, server);
  server->pause = event_new(events, -1, EV_PERSIST, resume_accepting, server);
  event_add(server->child_signal, NULL);
  event_add(server->pause, &(struct timeval){.tv_sec = 1});
  return g_steal_pointer(&server);
}

int server_port(const Server *server) {
  return server->port;
}

void server_stop(Server *server) {
  if (!server->socket)
    return;
  evhttp_del_accept_socket(server->http, g_steal_pointer(&server->socket));
  event_add(server->deadline, &(struct timeval){.tv_sec = STOPPING_SECONDS});
  end_if_done(server);
}

void server_free(Server *server) {
  evhttp_free(server->http);
  event_free(server->child_signal);
  event_free(server->deadline);
  event_free(server->pause);
  queue_free(server->quick);
  queue_free(server->slow);
  g_free(server);
}
