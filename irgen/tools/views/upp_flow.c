// The control-flow graph of UPP, with the variables that are live at each end of a block. A
// variable is live where some path reads it before writing it. A call may read any global, and so
// may whatever follows a routine.
#include "irgen/tools/views/passes.h"

#include "irgen/upp/build.h"
#include "irgen/upp/print.h"
#include "irgen/upp/walk.h"

enum { MOST_FACTS = 4000000 }; // blocks times variables

typedef struct {
  GPtrArray *steps; // of UppStmt; the last may be an `if` or a loop, and then stands for its test
  int next[2];      // where it goes, or where if its test is true and if it is false; -1 for none
} Block;

typedef struct {
  const UppProgram *program;
  const UppRoutine *routine;
  GArray *blocks;
  GPtrArray *variables; // the locals by slot, then the globals by slot; some may be NULL
  Graph *graph;
  bool *is_live, *is_written; // a row for each block: at its start, and somewhere in it
} Flow;

static Block *block_at(const Flow *flow, int number) {
  return &g_array_index(flow->blocks, Block, number);
}

static int last_block(const Flow *flow) {
  return (int)flow->blocks->len - 1;
}

// `from` is the block that goes on into the new one, or -1.
static int start_block(const Flow *flow, int from, int way) {
  g_array_append_val(flow->blocks, ((Block){g_ptr_array_new(), {-1, -1}}));
  if (from >= 0)
    block_at(flow, from)->next[way] = last_block(flow);
  return last_block(flow);
}

static int start_loop(const Flow *flow) {
  int last = last_block(flow);
  bool is_blank = last > 0 && block_at(flow, last)->steps->len == 0;
  return is_blank ? last : start_block(flow, last, 0);
}

static int add_step(const Flow *flow, UppStmt *stmt) {
  g_ptr_array_add(block_at(flow, last_block(flow))->steps, stmt);
  return last_block(flow);
}

static void add_stmt(const Flow *flow, UppStmt *stmt);

static void add_if(const Flow *flow, UppStmt *stmt) {
  int test = add_step(flow, stmt);
  start_block(flow, test, 0);
  add_stmt(flow, stmt->branch.then);
  int then_end = last_block(flow), join = start_block(flow, test, 1);
  if (!upp_is_empty(stmt->branch.otherwise)) {
    add_stmt(flow, stmt->branch.otherwise);
    join = start_block(flow, last_block(flow), 0);
  }
  block_at(flow, then_end)->next[0] = join;
}

static void add_loop(const Flow *flow, UppStmt *stmt) {
  bool is_while = stmt->kind == UPP_WHILE;
  int head = start_loop(flow);
  if (!is_while)
    add_stmt(flow, stmt->repeat.body);
  int test = add_step(flow, stmt);
  start_block(flow, test, !is_while);
  add_stmt(flow, is_while ? stmt->loop.body : stmt->repeat.step);
  block_at(flow, last_block(flow))->next[0] = head;
  start_block(flow, test, is_while);
}

static void add_stmt(const Flow *flow, UppStmt *stmt) {
  for (int i = 0; stmt->kind == UPP_BLOCK && i < stmt->block.count; i++)
    add_stmt(flow, stmt->block.statements[i]);
  if (stmt->kind == UPP_IF)
    add_if(flow, stmt);
  else if (upp_is_loop(stmt))
    add_loop(flow, stmt);
  else if (stmt->kind != UPP_BLOCK)
    add_step(flow, stmt);
}

static size_t fact(const Flow *flow, int block, guint variable) {
  return (size_t)block * flow->variables->len + variable;
}

static guint number_of(const Flow *flow, const UppVariable *variable) {
  return (guint)(variable->slot + (variable->is_global ? flow->routine->variable_count : 0));
}

// The variable is read in the block. So it is live back along each path, as far as a write.
static void note_read(const Flow *flow, int block, guint variable) {
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(int));
  for (g_array_append_val(pending, block); pending->len > 0;) {
    block = g_array_index(pending, int, pending->len - 1);
    g_array_set_size(pending, pending->len - 1);
    flow->is_live[fact(flow, block, variable)] = true;
    FOR_EACH_NODE (earlier, flow->graph->predecessors[block])
      if (!flow->is_live[fact(flow, earlier, variable)] &&
          !flow->is_written[fact(flow, earlier, variable)])
        g_array_append_val(pending, earlier);
  }
}

typedef struct {
  const Flow *flow;
  int block;
  bool *is_overwritten; // by the block's steps so far
} Scan;

static void read_variable(const Scan *scan, guint variable) {
  if (!scan->is_overwritten[variable] &&
      !scan->flow->is_live[fact(scan->flow, scan->block, variable)])
    note_read(scan->flow, scan->block, variable);
}

static void scan_expr(UppExpr *expr, void *context) {
  const Scan *scan = context;
  if (expr->kind == UPP_VARIABLE)
    read_variable(scan, number_of(scan->flow, expr->variable));
  for (const UppVariable *global = scan->flow->program->globals; global && expr->kind == UPP_CALL;
       global = global->next)
    read_variable(scan, number_of(scan->flow, global));
}

static bool outlives_routine(const Flow *flow, const UppVariable *variable) {
  return variable && (variable == flow->routine->result ||
                      (variable->is_global && flow->routine != flow->program->main));
}

static void scan_block(const Flow *flow, int block) {
  g_autofree bool *is_overwritten = g_new0(bool, flow->variables->len + 1);
  Scan scan = {flow, block, is_overwritten};
  for (guint i = 0; i < block_at(flow, block)->steps->len; i++) {
    UppStmt *step = block_at(flow, block)->steps->pdata[i];
    if (upp_condition(step))
      upp_walk_expr(*upp_condition(step), scan_expr, &scan);
    else
      upp_walk(step, (UppVisitor){scan_expr, NULL, &scan});
    if (step->kind == UPP_ASSIGN)
      is_overwritten[number_of(flow, step->assign.variable)] = true;
  }
  for (guint i = 0; block == last_block(flow) && i < flow->variables->len; i++)
    if (outlives_routine(flow, flow->variables->pdata[i]))
      read_variable(&scan, i);
}

static void analyse(Flow *flow, Arena *arena) {
  flow->graph = graph_new(arena, (int)flow->blocks->len);
  flow->is_live = ARENA_ARRAY(arena, bool, fact(flow, last_block(flow) + 1, 1));
  flow->is_written = ARENA_ARRAY(arena, bool, fact(flow, last_block(flow) + 1, 1));
  for (int number = 0; number <= last_block(flow); number++) {
    const Block *block = block_at(flow, number);
    for (int way = 0; way < 2 && block->next[way] >= 0; way++)
      graph_add_edge(flow->graph, number, block->next[way]);
    for (guint i = 0; i < block->steps->len; i++) {
      const UppStmt *step = block->steps->pdata[i];
      if (step->kind == UPP_ASSIGN)
        flow->is_written[fact(flow, number, number_of(flow, step->assign.variable))] = true;
    }
  }
  graph_find_loops(flow->graph);
  for (int number = 0; number <= last_block(flow); number++)
    scan_block(flow, number);
}

static json_t *row_of(const char *kind, const GString *text) {
  return json_pack("{s:s, s:o}", "kind", kind, "text", json_text(text->str, text->len));
}

static json_t *live_row(const Flow *flow, int block, bool is_at_end) {
  g_autoptr(GString) text = g_string_new(is_at_end ? "live out: {" : "live in: {");
  for (guint i = 0, count = 0; i < flow->variables->len; i++) {
    UppVariable *variable = flow->variables->pdata[i];
    bool is_live = is_at_end ? block == last_block(flow) && outlives_routine(flow, variable)
                             : flow->is_live[fact(flow, block, i)];
    FOR_EACH_NODE (next, flow->graph->successors[block])
      is_live |= is_at_end && flow->is_live[fact(flow, next, i)];
    if (is_live)
      upp_print_briefly(g_string_append(text, count++ ? ", " : ""), flow->program,
                        &(UppExpr){.kind = UPP_VARIABLE, .variable = variable});
  }
  return row_of("live", g_string_append_c(text, '}'));
}

static json_t *describe_block(const Flow *flow, int number) {
  const Block *block = block_at(flow, number);
  json_t *rows = json_pack("[o]", live_row(flow, number, false));
  for (guint i = 0; i < block->steps->len; i++) {
    g_autoptr(GString) text = g_string_new("");
    upp_print_step(text, flow->program, block->steps->pdata[i]);
    json_array_append_new(rows, row_of("code", text));
  }
  json_array_append_new(rows, live_row(flow, number, true));
  json_t *edges = json_array();
  for (int way = 0; way < 2 && block->next[way] >= 0; way++) {
    const char *label = block->next[1] < 0 ? "" : way ? "false" : "true";
    json_array_append_new(edges, flow_edge(flow->graph, number, block->next[way], label));
  }
  int dominator = flow->graph->dominator[number];
  return flow_block(flow->graph, number, json_sprintf("B%d", number),
                    dominator < 0 ? NULL : json_sprintf("B%d", dominator), rows, edges);
}

static json_t *describe_routine(const Compilation *compilation, const UppRoutine *routine) {
  const UppProgram *program = compilation->upp;
  g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(Block));
  g_autoptr(GPtrArray) variables = g_ptr_array_new();
  Flow flow = {program, routine, blocks, .variables = variables};
  g_ptr_array_set_size(variables, routine->variable_count + program->global_count);
  for (int is_global = 0; is_global < 2; is_global++)
    for (UppVariable *variable = is_global ? program->globals : routine->variables; variable;
         variable = variable->next)
      variables->pdata[number_of(&flow, variable)] = variable;
  start_block(&flow, -1, 0);
  add_stmt(&flow, routine->body);
  json_t *described = fact(&flow, last_block(&flow), 0) <= MOST_FACTS ? json_array() : NULL;
  if (described)
    analyse(&flow, compilation->arena);
  else
    complain("'%s' has too many blocks and variables for a graph", routine->name);
  for (int number = 0; number <= last_block(&flow); number++) {
    if (described)
      json_array_append_new(described, describe_block(&flow, number));
    g_ptr_array_unref(block_at(&flow, number)->steps);
  }
  return described ? json_pack("{s:s, s:o}", "routine", routine->name, "blocks", described) : NULL;
}

json_t *view_upp_flow_data(Compilation *compilation, Focus focus) {
  if (focus.stop && !view_run(compilation, focus.stop, FORM_UPP))
    return NULL;
  json_auto_t *all = json_object();
  for (const UppRoutine *routine = compilation->upp->routines; routine; routine = routine->next)
    if (routine->body && (!focus.routine || g_str_equal(routine->name, focus.routine)) &&
        json_object_set_new(all, routine->name, describe_routine(compilation, routine)) != 0)
      return NULL;
  return json_incref(all);
}
