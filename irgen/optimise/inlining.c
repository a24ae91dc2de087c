// Plans inlining, callees first, so that a routine's size includes what is inlined in it. Sizes are
// in UPP nodes.
#include "irgen/optimise/inlining.h"

#include "irgen/upp/walk.h"

enum {
  SMALL_CALLEE = 40,         // always worth inlining
  SMALL_LOOP = 100,          // worth inlining where it is called often, though it has a loop
  LARGEST_LONE_CALLEE = 260, // likewise, if it is called nowhere else
  LARGEST_CALLEE = 160,      // worth inlining where it is called often
  LARGEST_CALLER = 2000,     // beyond it, only small callees in loops are inlined
  MOST_COPIES = 6,
};

typedef struct {
  int size;
  int loop_height; // of its deepest nest of long loops, with those that are inlined
  // Its calls inside its own cycle:
  int recursive_calls; // those that stay calls
  bool has_tail_loop;  // some become a loop
  bool recurses_in_loop;

  int last_copy;
  UppStmt *base_cases; // the body of the last copy, if not the routine's
} RoutinePlan;

struct InliningPlan {
  const Facts *facts;
  RoutinePlan *routines; // by index
  GHashTable *inlined;   // the calls to inline, of those that leave their cycle
};

typedef struct {
  InliningPlan *plan;
  const UppRoutine *caller;
  int loop_depth;
  int long_loop_depth; // without the short loops
} CallSite;

static RoutinePlan *plan_of(const InliningPlan *plan, const UppRoutine *routine) {
  return &plan->routines[routine->index];
}

// A lone tail call is worth copying like any other call. Several would use up the room too soon, so
// each copy of the routine makes them to itself.
static bool becomes_loop(const Facts *facts, const UppExpr *call) {
  return g_hash_table_contains(facts->tail_calls, call) &&
         facts_of(facts, call->call.routine)->tail_call_count > 1;
}

static bool has_constant_argument(const UppExpr *call) {
  for (int i = 0; i < call->call.routine->formal_count; i++)
    if (upp_is_constant(call->call.arguments[i]))
      return true;
  return false;
}

// The last call of a routine takes its code along, so nothing is copied.
static int largest_worth_inlining(const CallSite *site, const UppExpr *call, bool runs_often) {
  const RoutinePlan *own = plan_of(site->plan, call->call.routine);
  if (!runs_often)
    return SMALL_CALLEE;
  if (facts_call_count(site->plan->facts, call->call.routine) == 1)
    return LARGEST_LONE_CALLEE;
  return own->loop_height == 0 || has_constant_argument(call) ? LARGEST_CALLEE : SMALL_LOOP;
}

// Says why the call should stay one, or returns NULL.
static const char *obstacle_to_inlining(const CallSite *site, const UppExpr *call) {
  const Facts *facts = site->plan->facts;
  const UppRoutine *callee = call->call.routine;
  const RoutinePlan *own = plan_of(site->plan, callee);
  if (!callee->body || facts_of(facts, callee)->is_recursive)
    return callee->body ? "it is recursive" : "it is external";
  bool is_in_loop = site->loop_depth > 0;
  bool runs_often = is_in_loop || facts_of(facts, site->caller)->loop_depth > 0;
  if (own->loop_height > 1)
    return "it has nested loops, beside which a call costs little";
  const RoutinePlan *caller = plan_of(site->plan, site->caller);
  if (caller->size + own->size > LARGEST_CALLER && !(is_in_loop && own->size <= SMALL_CALLEE))
    return "the caller would be too large";
  if (site->caller == facts->program->main && !is_in_loop)
    return "the call runs only once";
  return own->size <= largest_worth_inlining(site, call, runs_often) ? NULL : "it is too large";
}

static void plan_calls(UppExpr **place, void *context) {
  CallSite *site = context;
  UppExpr *call = *place;
  upp_each_operand(call, plan_calls, site);
  if (call->kind != UPP_CALL)
    return;
  InliningPlan *plan = site->plan;
  RoutinePlan *caller = plan_of(plan, site->caller);
  if (becomes_loop(plan->facts, call)) {
    caller->has_tail_loop = true;
    facts_remark(plan->facts, call->position, call->call.routine->name,
                 "is a tail call, left to become a loop", NULL);
  } else if (facts_share_cycle(plan->facts, call->call.routine, site->caller)) {
    caller->recursive_calls++;
    caller->recurses_in_loop |= site->loop_depth > 0;
  } else if (facts_remark(plan->facts, call->position, call->call.routine->name, "inlined",
                          obstacle_to_inlining(site, call))) {
    g_hash_table_add(plan->inlined, call);
    const RoutinePlan *callee = plan_of(plan, call->call.routine);
    caller->size += callee->size;
    caller->loop_height = MAX(caller->loop_height, site->long_loop_depth + callee->loop_height);
  }
}

bool inlining_is_short_loop(UppStmt *stmt) {
  enum { GREATEST_BOUND = 9, LARGEST_SHORT_LOOP = 150 };
  if (stmt->kind != UPP_WHILE)
    return false;
  const UppExpr *test = stmt->loop.condition;
  bool is_binary = test->kind == UPP_BINARY && operator_is_comparison(test->binary.op) &&
                   upp_is_constant(test->binary.right);
  if (!is_binary && !upp_is_unary(test, UPP_LESS_THAN))
    return false;
  bool counts_up = !is_binary || test->binary.op == OP_LESS || test->binary.op == OP_LESS_EQUAL;
  int32_t bound = is_binary ? test->binary.right->constant : test->unary.constant;
  return counts_up && bound > 0 && bound <= GREATEST_BOUND &&
         upp_is_within(stmt, LARGEST_SHORT_LOOP);
}

static void plan_stmt(UppStmt **place, void *context) {
  CallSite site = *(CallSite *)context;
  RoutinePlan *own = plan_of(site.plan, site.caller);
  site.loop_depth += upp_is_loop(*place);
  site.long_loop_depth += upp_is_loop(*place) && !inlining_is_short_loop(*place);
  own->loop_height = MAX(own->loop_height, site.long_loop_depth);
  upp_each_part(*place, plan_calls, plan_stmt, &site);
}

static void plan_routine(InliningPlan *plan, UppRoutine *routine) {
  plan_of(plan, routine)->size = upp_node_count(routine->body);
  if (!facts_of(plan->facts, routine)->is_cold)
    plan_stmt(&routine->body, &(CallSite){plan, routine, 0, 0});
}

// Each level of copies holds `calls` times as many bodies as the level before it.
static int levels_that_fit(int size, int calls, int room) {
  int64_t bodies = 1, bodies_in_level = 1;
  for (int levels = 0; levels < MOST_COPIES; levels++) {
    bodies_in_level *= calls;
    bodies += bodies_in_level;
    if (bodies * size > room)
      return levels;
  }
  return MOST_COPIES;
}

// Copies pay only where the recursion branches: a single call is a loop in disguise. The routines
// of a cycle all get as many as the largest has room for.
static void plan_copies(Arena *arena, InliningPlan *plan, UppRoutine **cycle, int count, int room) {
  int size = 0, calls = 0;
  bool has_tail_loop = false;
  for (int i = 0; i < count; i++) {
    const RoutinePlan *own = plan_of(plan, cycle[i]);
    size = MAX(size, own->size);
    calls = MAX(calls, own->recursive_calls);
    has_tail_loop |= own->has_tail_loop;
  }
  bool branches = calls + has_tail_loop > 1;
  int copies = branches ? levels_that_fit(size, calls, room) : 0;
  for (int i = 0; i < count; i++) {
    RoutinePlan *own = plan_of(plan, cycle[i]);
    if ((branches || own->recurses_in_loop) && !facts_of(plan->facts, cycle[i])->is_cold)
      own->base_cases = inlining_find_base_cases(arena, plan->facts, cycle[i]);
    own->last_copy = copies + (own->base_cases != NULL);
    if (calls > 0)
      facts_remark(plan->facts, cycle[i]->position, cycle[i]->name,
                   "inlined into its own recursive calls",
                   own->last_copy ? NULL
                   : branches     ? "it is too large"
                                  : "its recursion does not branch");
  }
}

InliningPlan *inlining_plan(Arena *arena, const Facts *facts, int room) {
  int count = facts->program->routine_count;
  InliningPlan *plan =
      ARENA_NEW(arena, InliningPlan, facts, ARENA_ARRAY(arena, RoutinePlan, (size_t)count),
                g_hash_table_new(NULL, NULL));
  UppRoutine **routines = facts->callees_first;
  for (int first = 0, end; first < count; first = end) {
    end = facts_component_end(facts, first);
    for (int i = first; i < end; i++)
      if (routines[i]->body)
        plan_routine(plan, routines[i]);
    if (room > 0)
      plan_copies(arena, plan, routines + first, end - first, room);
  }
  return plan;
}

void inlining_free(InliningPlan *plan) {
  g_hash_table_unref(plan->inlined);
}

int inlining_last_copy(const InliningPlan *plan, const UppRoutine *routine) {
  return plan ? plan_of(plan, routine)->last_copy : 0;
}

UppStmt *inlining_base_cases(const InliningPlan *plan, const UppRoutine *routine, int copy) {
  return copy > 0 && copy == inlining_last_copy(plan, routine) ? plan_of(plan, routine)->base_cases
                                                               : NULL;
}

Callee inlining_callee(const InliningPlan *plan, const UppRoutine *caller, int copy,
                       const UppExpr *call) {
  const UppRoutine *callee = call->call.routine;
  if (!plan)
    return (Callee){0, false};
  if (!facts_share_cycle(plan->facts, callee, caller))
    return (Callee){0, g_hash_table_contains(plan->inlined, call)};
  if (becomes_loop(plan->facts, call))
    return (Callee){copy, false};
  if (copy >= inlining_last_copy(plan, callee))
    return (Callee){0, false};
  return (Callee){copy + 1, true};
}
