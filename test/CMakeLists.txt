# The lit suite, and the fuzzer.

find_program(PPC_LIT NAMES lit lit.py NO_DEFAULT_PATH
             PATHS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)
set(Python3_ROOT_DIR /usr CACHE PATH "A Python that has psutil, for lit's time limit")
set(Python3_FIND_VIRTUALENV STANDARD)
set(Python3_FIND_STRATEGY LOCATION)
find_package(Python3 3.10)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
if(PPC_LIT AND Python3_FOUND)
  set(run_suite Python3::Interpreter ${PPC_LIT} --verbose --timeout 600
                ${CMAKE_CURRENT_BINARY_DIR})
else()
  set(run_suite ${CMAKE_COMMAND} -E echo "The tests need python3 and llvm-${PPC_LLVM_MAJOR}-tools."
                COMMAND false)
endif()
add_custom_target(check COMMAND ${run_suite} DEPENDS ppc ppc-lsp ppc-serve ppc-guards USES_TERMINAL)

add_executable(ppc-guards machine/guards.c)
target_link_libraries(ppc-guards PRIVATE ppc_machine)
set_target_properties(ppc-guards PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                      LINKER_LANGUAGE CXX)

if(PPC_FUZZ)
  add_executable(ppc-fuzz fuzz/fuzz.c)
  target_link_libraries(ppc-fuzz PRIVATE ppc_views)
  target_link_options(ppc-fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(ppc-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                        LINKER_LANGUAGE CXX)
endif()
