// In a routine that calls itself twice, half the calls do not recurse, yet each pays for a frame.
// This makes a second body that deals with just those, small enough to inline at every call:
//
//   if n < 2 then f := n else f := f(n - 1) + f(n - 2)
//
// gives
//
//   if n < 2 then f := n else f := f(n)
#include "irgen/optimise/inlining.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

enum { LARGEST_BASE_CASE = 20 }; // in nodes

typedef struct {
  Arena *arena;
  const Facts *facts;
  UppRoutine *routine;
  UppStmt *ending; // what follows the test
  bool recurses;   // the statement just examined
  bool has_base_case;
} Splitter;

static void note_recursion(UppExpr *expr, void *context) {
  Splitter *splitter = context;
  splitter->recurses |= expr->kind == UPP_CALL &&
                        facts_share_cycle(splitter->facts, expr->call.routine, splitter->routine);
}

static bool is_base_case(Splitter *splitter, UppStmt *stmt) {
  splitter->recurses = false;
  upp_walk(stmt, (UppVisitor){note_recursion, NULL, splitter});
  return !splitter->recurses && upp_node_count(stmt) <= LARGEST_BASE_CASE;
}

static UppStmt *call_whole_routine(const Splitter *splitter, Position at) {
  Arena *arena = splitter->arena;
  UppRoutine *routine = splitter->routine;
  UppExpr **arguments = ARENA_ARRAY(arena, UppExpr *, (size_t)routine->formal_count);
  UppVariable *formal = routine->variables;
  for (int i = 0; i < routine->formal_count; i++, formal = formal->next)
    arguments[i] = upp_variable(arena, formal, at);
  UppExpr *call = upp_call(arena, routine, arguments, at);
  return routine->result ? upp_assign(arena, routine->result, call, at) : upp_perform(arena, call);
}

// Nothing with an effect has run when the whole routine is called, so it can start afresh.
static UppStmt *keep_base_cases(Splitter *splitter, UppStmt *stmt, int tests_left) {
  g_autoptr(GPtrArray) path = g_ptr_array_new();
  upp_append(path, stmt);
  upp_append(path, splitter->ending);
  UppStmt *whole_path = upp_block(splitter->arena, path);
  if (is_base_case(splitter, whole_path)) {
    splitter->has_base_case = true;
    return whole_path;
  }
  if (stmt->kind != UPP_IF || stmt->branch.condition->has_effect || tests_left == 0)
    return call_whole_routine(splitter, stmt->position);
  return upp_if(splitter->arena, stmt->branch.condition,
                keep_base_cases(splitter, stmt->branch.then, tests_left - 1),
                keep_base_cases(splitter, stmt->branch.otherwise, tests_left - 1), stmt->position);
}

static bool sets_local(const UppRoutine *routine, const UppStmt *stmt) {
  return stmt->kind == UPP_ASSIGN && !stmt->assign.variable->is_global &&
         stmt->assign.variable->slot >= routine->formal_count && !stmt->assign.value->has_effect;
}

UppStmt *inlining_find_base_cases(Arena *arena, const Facts *facts, UppRoutine *routine) {
  enum { MOST_TESTS = 2 };
  g_autoptr(GPtrArray) body = g_ptr_array_new();
  g_autoptr(GPtrArray) ending = g_ptr_array_new();
  upp_append(body, routine->body);
  guint test = 0;
  while (test < body->len && sets_local(routine, body->pdata[test]))
    test++;
  if (test == body->len)
    return NULL;
  for (guint i = test + 1; i < body->len; i++)
    upp_append(ending, body->pdata[i]);
  Splitter splitter = {arena, facts, routine, upp_block(arena, ending), false, false};
  UppStmt *cases = keep_base_cases(&splitter, body->pdata[test], MOST_TESTS);
  g_ptr_array_set_size(body, (gint)test);
  upp_append(body, cases);
  return splitter.has_base_case ? upp_block(arena, body) : NULL;
}
