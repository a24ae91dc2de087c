# One library a layer. Only those that link ppc_llvm can include LLVM's headers.

# LLVM's C API cannot list the CPUs that -march may name, but clang does when it is given another.
execute_process(COMMAND ${PPC_CLANG} --target=x86_64 -march=none -fsyntax-only -xc /dev/null
                ERROR_VARIABLE complaint)
string(REGEX MATCH "values are: ([^\n]*)" _ "${complaint}")
string(REPLACE "," "" PPC_X86_64_CPUS "${CMAKE_MATCH_1}")
configure_file(config.h.in config.h @ONLY)
include_directories(${PROJECT_BINARY_DIR})

# Rebuilds `source` when a file that it embeds changes.
function(embeds source)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
endfunction()

add_library(ppc_system STATIC system/complain.c system/files.c system/interruption.c system/process.c system/template.c)
target_include_directories(ppc_system PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ppc_system PUBLIC PkgConfig::GLIB)

add_library(ppc_upp STATIC
  upp/build.c upp/bulk.c upp/effects.c upp/fold.c upp/fold_arithmetic.c upp/interpret.c
  upp/lanes.c upp/lower.c upp/lower_expr.c upp/print.c upp/walk.c)
target_link_libraries(ppc_upp PUBLIC ppc_frontend)

add_library(ppc_optimise STATIC
  optimise/base_cases.c optimise/branches.c optimise/carries.c optimise/counter.c
  optimise/globals.c optimise/loop.c optimise/loop_checks.c optimise/loop_depth.c
  optimise/planner.c optimise/planner_expr.c optimise/vectorise.c)
target_link_libraries(ppc_optimise PUBLIC ppc_upp)

add_library(ppc_java STATIC java/expression.c java/machine.c java/statement.c java/steps.c)
target_link_libraries(ppc_java PUBLIC ppc_upp ppc_system)
embeds(java/machine.c java/ProgTrad.java.in)

add_library(ppc_llvm STATIC
  llvm/attributes.c llvm/branchless.c llvm/c_interface.c llvm/debug.c llvm/division.c
  llvm/expression.c llvm/inlining.c llvm/instructions.c llvm/lane_memory.c llvm/lanes.c
  llvm/memory.c llvm/module.c llvm/passes.c llvm/print.c llvm/roots.c llvm/statement.c
  llvm/vector_loop.c)
target_include_directories(ppc_llvm SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(ppc_llvm PUBLIC ppc_upp ${PPC_LLVM_LIBRARIES})
embeds(llvm/module.c llvm/runtime.ll)

add_library(ppc_target STATIC
  target/assembly.c target/assembly_print.c target/compilation.c target/link.c target/run.c
  target/runtime_join.c target/mips/registers.c target/simulator/adapt.c target/simulator/addresses.c target/simulator/data.c target/simulator/dialect.c target/simulator/flow.c target/simulator/peephole.c target/simulator/prepare.c target/simulator/run.c target/simulator/runtime.c target/simulator/size.c target/simulator/stack.c target/simulator/temporaries.c target/target.c)
target_link_libraries(ppc_target PUBLIC ppc_llvm ppc_optimise ppc_system)
add_dependencies(ppc_target ppc_target_runtimes)
embeds(target/target.c ${PPC_RUNTIME_FILES})

add_library(ppc_report STATIC
  report/call_graph.c report/folding.c report/frame.c report/frames.c report/page.c
  report/rewrites.c)
target_link_libraries(ppc_report PUBLIC ppc_target)
embeds(report/page.c report/page/page.html report/page/page.css report/page/page.js
       report/page/pane.js report/page/syntax.js)

add_executable(ppc driver/conflicts.c driver/main.c driver/options.c driver/products.c
               driver/views.c)
target_link_libraries(ppc PRIVATE ppc_report ppc_java)
# Every page that the loader need not touch shortens each compile.
target_link_options(ppc PRIVATE -no-pie -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld
                    LINKER:--gc-sections LINKER:--as-needed)
if(NOT PPC_SHARED_LLVM AND NOT PPC_SANITIZE)
  target_link_options(ppc PRIVATE -static-libstdc++ -static-libgcc)
endif()
set_target_properties(ppc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                      LINKER_LANGUAGE CXX)

install(TARGETS ppc)
install(FILES driver/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME ppc)
embeds(target/simulator/runtime.c ${PROJECT_SOURCE_DIR}/runtime/simulator/runtime.s)
