add_layer(lecture
  SOURCES allocation.c cfg.c changes.c interference.c liveness.c machine_code.c passes.c tree.c
  LINKS views)
