cmake_minimum_required(VERSION 3.20)
# C++ is only for linking LLVM's libraries.
project(ppc VERSION 0.1.0 DESCRIPTION "Pseudo-Pascal compiler for x86, Arm and MIPS" LANGUAGES C CXX)

option(PPC_SHARED_LLVM "Link LLVM's shared library: a smaller ppc that starts more slowly" OFF)
option(PPC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PPC_FUZZ "Build the libFuzzer target, ppc-fuzz; needs clang and PPC_SANITIZE" OFF)
option(PPC_WERROR "Treat the C compiler's warnings as errors" OFF)
set(PPC_LLVM_VERSIONS 22 21 20 19 CACHE STRING "LLVM versions to look for, in order")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)

# Dependencies

function(require found what packages)
  if(NOT found)
    message(FATAL_ERROR "ppc needs ${what}. On Debian, install ${packages}, or run ./bootstrap.")
  endif()
endfunction()

list(TRANSFORM PPC_LLVM_VERSIONS PREPEND llvm-config- OUTPUT_VARIABLE names)
find_program(PPC_LLVM_CONFIG NAMES ${names} llvm-config)
require("${PPC_LLVM_CONFIG}" "LLVM 19 to 22" "llvm-22-dev")
function(llvm_config variable)
  execute_process(COMMAND ${PPC_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE value
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${value}" PARENT_SCOPE)
endfunction()
llvm_config(LLVM_PACKAGE_VERSION --version)
llvm_config(LLVM_TOOLS_BINARY_DIR --bindir)
llvm_config(LLVM_INCLUDE_DIRS --includedir)
string(REGEX MATCH "^(19|2[0-2])" PPC_LLVM_MAJOR "${LLVM_PACKAGE_VERSION}")
require("${PPC_LLVM_MAJOR}" "LLVM 19 to 22, not ${LLVM_PACKAGE_VERSION}" "llvm-22-dev")

function(find_llvm_tool variable name package)
  find_program(${variable} ${name} PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
  require("${${variable}}" "${name} from LLVM ${PPC_LLVM_MAJOR}" "${package}-${PPC_LLVM_MAJOR}")
endfunction()
find_llvm_tool(PPC_CLANG clang clang)
find_llvm_tool(PPC_LLD ld.lld lld)
find_llvm_tool(PPC_LLVM_LINK llvm-link llvm)
find_llvm_tool(PPC_LLVM_OBJCOPY llvm-objcopy llvm)
find_path(PPC_LLVM_HEADERS llvm-c/Core.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
require("${PPC_LLVM_HEADERS}" "LLVM's headers" "llvm-${PPC_LLVM_MAJOR}-dev")

find_package(BISON 3.6)
require("${BISON_FOUND}" "bison 3.6 or later" bison)
find_package(FLEX 2.6)
require("${FLEX_FOUND}" "flex 2.6 or later" flex)
find_path(PPC_CODEMIRROR lib/codemirror.js PATHS /usr/share/javascript/codemirror)
require("${PPC_CODEMIRROR}" "CodeMirror 5" libjs-codemirror)
find_package(Threads REQUIRED)
find_package(PkgConfig)
require("${PKG_CONFIG_FOUND}" pkg-config pkg-config)
if(NOT PPC_SHARED_LLVM AND NOT PPC_SANITIZE) # a static program starts sooner, and runs anywhere
  set(PKG_CONFIG_ARGN --static)
  set(PPC_STATIC -static)
endif()
function(find_with_pkg_config prefix module package)
  pkg_check_modules(${prefix} ${module})
  require("${${prefix}_FOUND}" ${module} ${package})
  add_library(PkgConfig::${prefix} INTERFACE IMPORTED GLOBAL)
  target_include_directories(PkgConfig::${prefix} INTERFACE ${${prefix}_INCLUDE_DIRS})
  target_link_libraries(PkgConfig::${prefix} INTERFACE ${${prefix}_LDFLAGS})
endfunction()
find_with_pkg_config(UNICORN unicorn>=2 libunicorn-dev)
find_with_pkg_config(CAPSTONE capstone>=4 libcapstone-dev)
find_with_pkg_config(MINIZIP minizip libminizip-dev)
find_with_pkg_config(EVENT libevent>=2.1 libevent-dev)
find_with_pkg_config(SECCOMP libseccomp libseccomp-dev)
find_with_pkg_config(GLIB glib-2.0>=2.74 libglib2.0-dev)
find_with_pkg_config(JANSSON jansson>=2.13 libjansson-dev)

if(NOT PPC_SHARED_LLVM)
  find_with_pkg_config(ZSTD libzstd libzstd-dev)
  find_with_pkg_config(ZLIB zlib zlib1g-dev)
endif()

# Compiler options

set(PPC_WARNINGS -Wall -Wextra)
if(PPC_WERROR)
  list(APPEND PPC_WARNINGS -Werror)
endif()
add_compile_options(${PPC_WARNINGS})
add_compile_definitions(_GNU_SOURCE)
if(PPC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PPC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Layers. Each is one library, made of the C files of its folder and of its FOLDERS. It finds its own
# headers, and the HEADERS of the layers that it LINKS, but no others: its include path is made of
# folders that hold links to just those.

function(link_into view)
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${file})
    get_filename_component(parent ${view}/${path} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${file} ${view}/${path} SYMBOLIC)
  endforeach()
endfunction()

function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;HEADERS;SOURCES;EXCEPT;LINKS")
  set(folders . ${arg_FOLDERS})
  list(TRANSFORM folders APPEND "/*.[ch]")
  file(GLOB files CONFIGURE_DEPENDS ${folders})
  file(GLOB public CONFIGURE_DEPENDS ${arg_HEADERS})
  foreach(file IN LISTS arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/${file}$")
  endforeach()
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(REMOVE_RECURSE ${view})
  link_into(${view}/public ${public})
  link_into(${view}/private ${files})
  add_library(ppc_${name} STATIC ${files} ${arg_SOURCES})
  target_include_directories(ppc_${name} PUBLIC ${view}/public
                             PRIVATE ${view}/private ${PROJECT_BINARY_DIR})
  list(TRANSFORM arg_LINKS PREPEND ppc_ REGEX "^[a-z]+$")
  target_link_libraries(ppc_${name} PUBLIC ${arg_LINKS})
endfunction()

# Sets `variable` to the sources that bison and flex make of this folder's grammar.y and scanner.l.
macro(generate_parser variable name)
  bison_target(${name}_grammar grammar.y ${CMAKE_CURRENT_BINARY_DIR}/grammar.c
               DEFINES_FILE ${CMAKE_CURRENT_BINARY_DIR}/grammar.h COMPILE_FLAGS "-Wall -Werror")
  flex_target(${name}_scanner scanner.l ${CMAKE_CURRENT_BINARY_DIR}/scanner.c)
  add_flex_bison_dependency(${name}_scanner ${name}_grammar)
  set(${variable} ${BISON_${name}_grammar_OUTPUTS} ${FLEX_${name}_scanner_OUTPUTS})
endmacro()

# A program made of this folder's main.c and its layer.
function(add_program name layer)
  add_executable(${name} main.c)
  target_include_directories(${name} PRIVATE ${PROJECT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE ppc_${layer})
  # Every page that the loader need not touch shortens each start.
  target_link_options(${name} PRIVATE ${PPC_STATIC} -no-pie -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld
                      LINKER:--gc-sections LINKER:--as-needed)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                        LINKER_LANGUAGE CXX)
  install(TARGETS ${name})
endfunction()

# Rebuilds `source` when a file that it embeds changes.
function(embeds source)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  set_property(SOURCE ${source} APPEND PROPERTY OBJECT_DEPENDS ${ARGN})
endfunction()

add_subdirectory(runtime)
add_subdirectory(frontend)
add_subdirectory(irgen)
add_subdirectory(test)
add_subdirectory(docs)

# The programs hold these libraries, so they carry their licences.
foreach(package llvm-${PPC_LLVM_MAJOR}-dev libc6-dev libglib2.0-dev libjansson-dev libunicorn-dev libcapstone-dev
                libminizip-dev libseccomp-dev libevent-dev libpcre2-dev libzstd-dev zlib1g-dev libjs-codemirror)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package} OPTIONAL)
endforeach()

# The archive, and the Debian package. That depends on the programs that ppc starts.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "ppc's developers")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It shows each stage of its work, for those who teach and study compilers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, lld-${PPC_LLVM_MAJOR}, spim, graphviz, z3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "qemu-user, gcc, libc6-dev, clang-${PPC_LLVM_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gcc-multilib, gdb, default-jdk-headless")
include(CPack)
