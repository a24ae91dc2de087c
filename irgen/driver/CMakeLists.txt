add_layer(driver HEADERS *.h EXCEPT main.c
          LINKS assembler fold java machine mark page pipeline pp prove runtime support target upp views)

add_executable(ppc main.c)
target_include_directories(ppc PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(ppc PRIVATE ppc_driver)
# Every page that the loader need not touch shortens each compile.
target_link_options(ppc PRIVATE ${PPC_STATIC} -no-pie -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld
                    LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(ppc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                      LINKER_LANGUAGE CXX)

install(TARGETS ppc)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME ppc)
