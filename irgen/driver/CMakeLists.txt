add_layer(driver HEADERS *.h EXCEPT main.c
          LINKS assembler editor fold java machine mark page pipeline pp prove runtime support target upp views)

add_program(ppc driver)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME ppc)
