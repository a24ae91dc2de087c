add_layer(vectorise
  SOURCES branches.c emit_branch.c emit_loop.c lane_memory.c lanes.c loops.c plan.c planner.c
          planner_expr.c
  LINKS passes)
