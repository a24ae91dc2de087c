add_layer(editor HEADERS format.h session.h EXCEPT main.c
          LINKS assembler check fold machine pipeline support syntax target)
add_program(ppc-lsp editor)

# The extension's library comes from npm, so only this target needs npm and a network.
add_custom_target(vsix
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/vscode vscode
  COMMAND npm --prefix vscode install --no-audit --no-fund --ignore-scripts
  COMMAND npm --prefix vscode run pack -- --out ${PROJECT_BINARY_DIR}/ppc.vsix
  VERBATIM)
