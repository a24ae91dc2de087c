add_layer(llvm
  SOURCES attributes.c c_interface.c debug.c division.c errors.c expression.c flags.c
          instructions.c loop.c memory.c module.c parts.c print.c read.c regions.c roots.c routine.c statement.c
          symbols.c
  LINKS optimise system)
target_include_directories(ppc_llvm SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
embeds(module.c runtime.ll)
