// Procedure cloning. The analysis of arrays merges the regions of all that goes through one
// variable, so a shared helper, such as `matrix(rows, columns)`, would put every matrix in one
// region with no known length. Each call of a small routine that returns an array gets a copy of
// its own.
#include "irgen/optimise/optimise.h"

#include "irgen/upp/build.h"
#include "irgen/upp/walk.h"

enum { LARGEST_CLONED = 150, ROOM_FOR_CLONES = 3000 }; // in nodes

typedef struct {
  Arena *arena;
  UppProgram *program;
  const Facts *facts;
  int *uses; // by the index of each original routine
  int room;
  UppRoutine *clones, **next_clone;
} Cloner;

static void rebind_expr(UppExpr *expr, void *variables) {
  if (expr->kind == UPP_VARIABLE && !expr->variable->is_global)
    expr->variable = ((UppVariable **)variables)[expr->variable->slot];
}

static void rebind_stmt(UppStmt *stmt, void *variables) {
  if (stmt->kind == UPP_ASSIGN && !stmt->assign.variable->is_global)
    stmt->assign.variable = ((UppVariable **)variables)[stmt->assign.variable->slot];
}

static UppRoutine *copy_routine(Cloner *cloner, const UppRoutine *original, int number) {
  Arena *arena = cloner->arena;
  UppRoutine *copy =
      ARENA_NEW(arena, UppRoutine, arena_printf(arena, "%s.clone%d", original->name, number),
                cloner->program->routine_count++, original->position, original->end,
                .formal_count = original->formal_count, .body = upp_copy(arena, original->body));
  g_autofree UppVariable **variables = g_new(UppVariable *, (gsize)original->variable_count);
  for (const UppVariable *variable = original->variables; variable; variable = variable->next)
    variables[variable->slot] = upp_add_local(copy, arena_copy(arena, variable, sizeof *variable));
  copy->result = variables[original->result->slot];
  copy->result->name = copy->name;
  upp_walk(copy->body, (UppVisitor){rebind_expr, rebind_stmt, variables});
  return copy;
}

// The first call keeps the original. A call that is already of a clone has been dealt with.
static void clone_callee(UppExpr *call, void *context) {
  Cloner *cloner = context;
  if (call->kind != UPP_CALL || call->sort != UPP_ADDRESS || strchr(call->call.routine->name, '.'))
    return;
  const UppRoutine *callee = call->call.routine;
  const RoutineFacts *facts = facts_of(cloner->facts, callee);
  if (!callee->body || facts->is_recursive || facts->size > MIN(LARGEST_CLONED, cloner->room) ||
      cloner->uses[callee->index]++ == 0)
    return;
  cloner->room -= facts->size;
  UppRoutine *copy = call->call.routine = *cloner->next_clone =
      copy_routine(cloner, callee, cloner->uses[callee->index]);
  cloner->next_clone = &copy->next;
  upp_walk(copy->body, (UppVisitor){clone_callee, NULL, cloner});
}

// Callers come first, so that a routine is copied before its own calls are changed.
bool optimise_clone_helpers(Arena *arena, UppProgram *program, const Facts *facts) {
  int count = program->routine_count;
  Cloner cloner = {arena, program, facts, ARENA_ARRAY(arena, int, (size_t)count),
                   .room = ROOM_FOR_CLONES};
  cloner.next_clone = &cloner.clones;
  for (int i = count; i-- > 0;)
    if (facts->callees_first[i]->body)
      upp_walk(facts->callees_first[i]->body, (UppVisitor){clone_callee, NULL, &cloner});
  *cloner.next_clone = program->routines;
  program->routines = cloner.clones;
  int index = 0;
  for (UppRoutine *routine = program->routines; routine; routine = routine->next)
    routine->index = index++;
  return program->routine_count > count;
}
