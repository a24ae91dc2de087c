add_layer(emit HEADERS emitter.h flags.h ir.h LINKS optimise support upp)
target_include_directories(ppc_emit SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
embeds(module.c runtime.ll)
