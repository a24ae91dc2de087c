add_subdirectory(support)
add_subdirectory(pp)
add_subdirectory(syntax)
add_subdirectory(check)
