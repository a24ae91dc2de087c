bison_target(grammar grammar.y ${CMAKE_CURRENT_BINARY_DIR}/grammar.c
             DEFINES_FILE ${CMAKE_CURRENT_BINARY_DIR}/grammar.h COMPILE_FLAGS "-Wall -Werror")
flex_target(scanner scanner.l ${CMAKE_CURRENT_BINARY_DIR}/scanner.c)
add_flex_bison_dependency(scanner grammar)

add_library(ppc_frontend STATIC
  arena.c big_stack.c call_graph.c check.c check_call.c check_expr.c check_names.c diagnostics.c
  frontend.c graph.c interpret.c json.c listing.c operator.c parse.c pp.c print.c repair.c repair_keyword.c
  repair_pascal.c source.c spelling.c syntax_error.c token.c warnings.c
  ${BISON_grammar_OUTPUTS} ${FLEX_scanner_OUTPUTS})
target_include_directories(ppc_frontend PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(ppc_frontend PUBLIC ppc_host_runtime PkgConfig::GLIB PkgConfig::JANSSON
                      Threads::Threads)
# glibc's obstack macros align an address by adding it to a null pointer.
set_source_files_properties(arena.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
