# Each processor's folder says what it adds: LLVM's component, targets, sources and runtimes.
macro(add_processor component)
  cmake_parse_arguments(arg "FIRST" "" "TARGETS;SOURCES" ${ARGN})
  list(TRANSFORM arg_SOURCES PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
  list(TRANSFORM arg_TARGETS REPLACE ".+" "apply(TARGET_\\0)")
  list(APPEND components ${component})
  list(APPEND processor_sources ${arg_SOURCES})
  if(arg_FIRST)
    list(PREPEND targets ${arg_TARGETS})
  else()
    list(APPEND targets ${arg_TARGETS})
  endif()
endmacro()

file(GLOB processors CONFIGURE_DEPENDS */processor.cmake)
foreach(processor IN LISTS processors)
  include(${processor})
endforeach()
list(JOIN targets " " PPC_TARGETS)
configure_file(../config.h.in ../config.h @ONLY)

add_layer(target
  SOURCES annotate.c assembly.c assembly_print.c frame.c handwritten.c labels.c mir.c opening.c
          simulator/join.c           linux/bounds.c linux/link.c linux/linux.c linux/pushes.c linux/run.c
          linux/runtime_join.c machine.c simulator/adapt.c simulator/addresses.c
          simulator/data.c simulator/dialect.c simulator/flow.c simulator/peephole.c
          simulator/prepare.c simulator/run.c simulator/runtime.c simulator/size.c
          simulator/stack.c simulator/temporaries.c target.c ${processor_sources}
  LINKS passes)
add_custom_target(ppc_target_runtimes DEPENDS ${runtime_files})
add_dependencies(ppc_target ppc_target_runtimes)
foreach(source IN LISTS processor_sources)
  embeds(${source} ${runtime_files})
endforeach()
embeds(simulator/runtime.c ${PROJECT_SOURCE_DIR}/runtime/simulator/runtime.s)

if(PPC_SHARED_LLVM)
  llvm_config(libraries --link-shared --libfiles)
else()
  llvm_config(libraries --link-static --libfiles ${components} passes irreader linker)
  string(APPEND libraries " PkgConfig::ZSTD PkgConfig::ZLIB")
endif()
separate_arguments(libraries UNIX_COMMAND "${libraries}")
target_link_libraries(ppc_llvm PUBLIC ${libraries})
