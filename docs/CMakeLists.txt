install(FILES ppc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN CMakeLists.txt EXCLUDE
        PATTERN ppc.1 EXCLUDE)

# ppc-serve finds the examples from its own place, in the build folder as where it is installed.
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/ppc)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ppc)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/share/ppc/examples SYMBOLIC)
