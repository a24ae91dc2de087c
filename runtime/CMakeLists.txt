# The runtime is compiled for each platform when ppc is built, and embedded in it: as bitcode, to
# be joined with a program, and as an object, to be linked without being compiled again.

set(portable array.c calls.c fail.c input.c)
set(linux ${portable} linux/collector.c linux/heap.c linux/holes.c linux/output.c linux/signals.c
    linux/system.c)
set(program ${linux} linux/boundary.c linux/frames.c linux/stack.c)
set(PPC_RUNTIME_ALONE ${program} linux/entry.c linux/without_libc.c PARENT_SCOPE)
set(PPC_RUNTIME_BESIDE_LIBC ${program} linux/with_libc.c PARENT_SCOPE)

# For each processor.cmake. It adds the two files to `runtime_files`.
function(add_runtime name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MACHINE" "SOURCES;FLAGS")
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.h)
  set(flags -O2 -ffreestanding -fno-stack-protector -fvisibility=hidden -fno-ident ${arg_FLAGS})
  set(folder ${PROJECT_BINARY_DIR}/runtime/${name}.parts)
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/runtime/ OUTPUT_VARIABLE sources)
  list(TRANSFORM arg_SOURCES REPLACE "^(.*/)?(.*)\\.c$" "\\2.bc" OUTPUT_VARIABLE parts)
  set(product ${PROJECT_BINARY_DIR}/runtime/${name})
  add_custom_command(
    OUTPUT ${product}.bc ${product}.o
    COMMAND ${PPC_CLANG} -std=c17 ${PPC_WARNINGS} ${flags} -I${PROJECT_SOURCE_DIR}
            "-DPPC_MACHINE=\"runtime/linux/${arg_MACHINE}\"" -emit-llvm -c ${sources}
    COMMAND ${PPC_LLVM_LINK} ${parts} -o whole.bc
    COMMAND ${PPC_CLANG} ${flags} -Qunused-arguments -emit-llvm -c whole.bc -o ${product}.bc
    COMMAND ${PPC_CLANG} ${flags} -Qunused-arguments -c ${product}.bc -o ${product}.o
    # So that a debugger finds no runtime function under the name of a user's routine.
    COMMAND ${PPC_LLVM_OBJCOPY} --strip-unneeded ${product}.o
    WORKING_DIRECTORY ${folder}
    DEPENDS ${sources} ${headers}
    COMMENT "Building the runtime for ${name}"
    VERBATIM)
  set(runtime_files ${runtime_files} ${product}.bc ${product}.o PARENT_SCOPE)
endfunction()

# The interpreters' copy.
add_layer(runtime HEADERS *.h SOURCES ${linux} linux/host.c)
target_include_directories(ppc_runtime PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(ppc_runtime PRIVATE PPC_MACHINE="runtime/linux/host.h")
