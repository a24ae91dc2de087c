// Plans statements. Both arms of an `if` run, each under its mask.
#include "irgen/llvm/vectorise/planner.h"

#include "irgen/upp/walk.h"

enum { LARGEST_KNOWN_VALUE = 16 }; // in nodes: substituting without limit could double each time

// An arm that takes longer than this is skipped when no lane needs it.
enum { CHEAPEST_GUARDED_ARM = 16 };

void planner_start(Planner *planner, Arena *arena, const Facts *facts, const Loop *loop, int room) {
  LanePlan *plan = ARENA_NEW(arena, LanePlan, .lanes = loop ? VECTOR_LANES : 1);
  *planner = (Planner){arena,
                       facts,
                       loop,
                       plan,
                       &plan->variables,
                       &plan->statements,
                       .stand_ins = g_hash_table_new(NULL, NULL),
                       .room = room,
                       .knowledge = g_array_new(false, true, sizeof(Knowledge))};
}

void planner_clear(Planner *planner) {
  g_hash_table_unref(planner->stand_ins);
  g_array_unref(planner->knowledge);
}

LaneVariable *planner_temporary(Planner *planner, const char *name, UppSort sort) {
  LaneVariable *variable = *planner->next_variable =
      ARENA_NEW(planner->arena, LaneVariable,
                .variable = {name, sort, .slot = planner->plan->variable_count++});
  planner->next_variable = &variable->next;
  return variable;
}

LaneVariable *planner_stand_in(Planner *planner, const UppVariable *variable) {
  bool is_callees = planner->callee_locals && !variable->is_global;
  GHashTable *table = is_callees ? planner->callee_locals : planner->stand_ins;
  LaneVariable *stand_in = g_hash_table_lookup(table, variable);
  if (!stand_in) {
    stand_in = planner_temporary(planner, variable->name, variable->sort);
    stand_in->outer = is_callees ? NULL : variable;
    g_hash_table_insert(table, (void *)variable, stand_in);
  }
  return stand_in;
}

static Knowledge *knowledge_in(GArray *path, const LaneVariable *variable) {
  guint slot = (guint)variable->variable.slot;
  g_array_set_size(path, MAX(path->len, slot + 1));
  return &g_array_index(path, Knowledge, slot);
}

Knowledge *planner_knowledge(const Planner *planner, const LaneVariable *variable) {
  return knowledge_in(planner->knowledge, variable);
}

void planner_refuse_if(Planner *planner, bool condition, const char *reason) {
  if (condition && !planner->refusal)
    planner->refusal = reason;
}

void planner_charge(Planner *planner, Cost cost) {
  planner->cost.scalar += cost.scalar;
  planner->cost.vector += cost.vector;
}

static LaneStmt *add_stmt(Planner *planner, LaneStmt contents) {
  LaneStmt *lane_stmt = *planner->next_stmt =
      arena_copy(planner->arena, &contents, sizeof contents);
  planner->next_stmt = &lane_stmt->next;
  return lane_stmt;
}

void planner_assign(Planner *planner, LaneVariable *target, Planned value, Position position) {
  add_stmt(planner,
           (LaneStmt){LANE_ASSIGN, position, target, value.now, planner->mask, NULL, NULL});
  target->is_assigned = true;
  bool is_known = value.at_start && upp_expr_node_count(value.at_start) <= LARGEST_KNOWN_VALUE;
  if (!target->is_reduction)
    *planner_knowledge(planner, target) =
        (Knowledge){ASSIGNED_EVERYWHERE, is_known ? value.at_start : NULL};
}

// Whether `expr` is the variable plus or minus other terms.
static bool has_term(const UppExpr *expr, const UppVariable *variable) {
  if (expr->kind == UPP_UNARY && expr->unary.op == UPP_ADD_CONSTANT)
    return has_term(expr->unary.operand, variable);
  if (expr->kind == UPP_BINARY && (expr->binary.op == OP_ADD || expr->binary.op == OP_SUBTRACT))
    return has_term(expr->binary.left, variable) ||
           (expr->binary.op == OP_ADD && has_term(expr->binary.right, variable));
  return expr->kind == UPP_VARIABLE && expr->variable == variable;
}

// A reduction may be read once in each statement that adds to it, and nowhere else.
static void plan_assignment(Planner *planner, const UppStmt *stmt) {
  LaneVariable *target = planner_stand_in(planner, stmt->assign.variable);
  bool adds = planner->loop && target->outer && target != planner->plan->counter &&
              planner_knowledge(planner, target)->assigned == ASSIGNED_NOWHERE &&
              has_term(stmt->assign.value, target->outer);
  planner_refuse_if(planner, target->is_assigned && target->is_reduction != adds,
                    "a sum is also assigned in another way");
  target->is_reduction = adds;
  planner->reduction = adds ? target : NULL;
  planner_assign(planner, target, planner_expr(planner, stmt->assign.value), stmt->position);
}

// Joins another path with the current one. A variable that only one assigns becomes `one_sided`.
static void join_paths(Planner *planner, GArray *other_path, Assigned one_sided) {
  for (LaneVariable *variable = planner->plan->variables; variable; variable = variable->next) {
    Knowledge *own = planner_knowledge(planner, variable),
              other = *knowledge_in(other_path, variable);
    if (own->assigned == other.assigned && own->at_start == other.at_start)
      continue;
    bool both_assign =
        own->assigned == ASSIGNED_EVERYWHERE && other.assigned == ASSIGNED_EVERYWHERE;
    Assigned worst = MAX(one_sided, MAX(own->assigned, other.assigned));
    *own = (Knowledge){both_assign ? ASSIGNED_EVERYWHERE : worst, NULL};
  }
}

static LaneVariable *new_flag(Planner *planner, const char *name, UppExpr *value, Position at) {
  LaneVariable *flag = planner_temporary(planner, name, UPP_FLAG);
  flag->is_assigned = true;
  add_stmt(planner, (LaneStmt){LANE_ASSIGN, at, flag, value, NULL, NULL, NULL});
  return flag;
}

static void plan_arm(Planner *planner, UppStmt *arm, UppExpr *test) {
  LaneVariable *outer = planner->mask;
  if (outer)
    test = upp_binary(planner->arena, OP_AND,
                      upp_variable(planner->arena, &outer->variable, test->position), test,
                      test->position);
  planner->mask = new_flag(planner, "mask", test, test->position);
  LaneStmt **start = planner->next_stmt;
  Cost before = planner->cost;
  planner->open_arms++;
  planner_stmt(planner, arm);
  Cost spent = {planner->cost.scalar - before.scalar, planner->cost.vector - before.vector};
  if (planner->loop && spent.vector > CHEAPEST_GUARDED_ARM) {
    LaneStmt guard = {LANE_GUARD, test->position, .body = *start,
                      .value =
                          upp_variable(planner->arena, &planner->mask->variable, test->position)};
    planner->next_stmt = start;
    add_stmt(planner, guard);
  }
  if (--planner->open_arms == 0) {
    planner->masked_cost.scalar += spent.scalar;
    planner->masked_cost.vector += spent.vector;
  }
  planner->mask = outer;
}

void planner_arms(Planner *planner, const UppStmt *branch, LaneVariable *condition) {
  UppExpr *test = upp_variable(planner->arena, &condition->variable, branch->position);
  bool had_stored = planner->has_stored;
  GArray *before = g_array_copy(planner->knowledge);
  plan_arm(planner, branch->branch.then, test);

  bool then_stores = planner->has_stored;
  g_autoptr(GArray) after_then = planner->knowledge;
  planner->knowledge = before;
  planner->has_stored = had_stored;
  plan_arm(planner, branch->branch.otherwise,
           upp_unary(planner->arena, UPP_NOT, 0, test, branch->position));
  planner->has_stored |= then_stores;
  join_paths(planner, after_then, ASSIGNED_SOMEWHERE);
}

static void forget_start_value(UppStmt *stmt, void *context) {
  Planner *planner = context;
  if (stmt->kind == UPP_ASSIGN)
    planner_knowledge(planner, planner_stand_in(planner, stmt->assign.variable))->at_start = NULL;
}

// Only a loop that every lane is sure to reach may be run: any other might never end.
static void plan_inner_loop(Planner *planner, UppStmt *stmt) {
  planner_refuse_if(planner, !planner->loop || planner->mask || planner->callee_locals,
                    "not every iteration reaches its inner loop");
  upp_walk(stmt, (UppVisitor){NULL, forget_start_value, planner});
  g_autoptr(GArray) before = g_array_copy(planner->knowledge);
  LaneStmt *loop = add_stmt(planner, (LaneStmt){LANE_LOOP, .position = stmt->position});
  loop->value = planner_expr(planner, stmt->loop.condition).now;
  planner_refuse_if(planner, loop->next, "an inner loop has a call in its test");
  planner->next_stmt = &loop->body;
  planner_stmt(planner, stmt->loop.body);
  planner->next_stmt = &loop->next;
  join_paths(planner, before, ASSIGNED_EVERYWHERE_OR_NOWHERE);
}

static void plan_store(Planner *planner, const UppStmt *stmt) {
  LaneVariable *target = planner_store_target(planner, &stmt->store.access);
  planner_assign(planner, target, planner_expr(planner, stmt->store.value), stmt->position);
  planner->has_stored = true;
}

void planner_stmt(Planner *planner, UppStmt *stmt) {
  planner_refuse_if(planner, --planner->room < 0, "it is too large");
  if (planner->refusal)
    return;
  planner->reduction = NULL;
  switch (stmt->kind) {
  case UPP_BLOCK:
    for (int i = 0; i < stmt->block.count; i++)
      planner_stmt(planner, stmt->block.statements[i]);
    break;
  case UPP_PERFORM:
  case UPP_REPEAT:
    planner_refuse_if(planner, true,
                      stmt->kind == UPP_REPEAT ? "it holds a repeat loop"
                                               : "it writes, or calls a procedure");
    break;
  case UPP_ASSIGN:
    plan_assignment(planner, stmt);
    break;
  case UPP_STORE:
    plan_store(planner, stmt);
    break;
  case UPP_IF:
    planner_arms(planner, stmt,
                 new_flag(planner, "test", planner_expr(planner, stmt->branch.condition).now,
                          stmt->position));
    break;
  case UPP_WHILE:
    plan_inner_loop(planner, stmt);
    break;
  }
}
