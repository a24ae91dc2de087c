# The runtime is compiled for each platform when ppc is built, and embedded in it: as bitcode, to
# be joined with a program, and as an object, to be linked without being compiled again.

set(portable array.c fail.c input.c)
set(linux ${portable} linux/collector.c linux/heap.c linux/holes.c linux/output.c linux/signals.c
    linux/system.c)
set(program ${linux} linux/boundary.c linux/stack.c)
set(standalone ${program} linux/entry.c linux/without_libc.c)
set(beside_c ${program} linux/with_libc.c linux/x86_features.c)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)

function(add_runtime name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MACHINE" "SOURCES;FLAGS")
  set(flags -O2 -ffreestanding -fno-stack-protector -fvisibility=hidden -fno-ident ${arg_FLAGS})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.parts)
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM arg_SOURCES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE sources)
  list(TRANSFORM arg_SOURCES REPLACE "^(.*/)?(.*)\\.c$" "\\2.bc" OUTPUT_VARIABLE parts)
  set(product ${CMAKE_CURRENT_BINARY_DIR}/${name})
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
  set(PPC_RUNTIME_FILES ${PPC_RUNTIME_FILES} ${product}.bc ${product}.o PARENT_SCOPE)
endfunction()

set(x86_64 --target=x86_64-unknown-linux-gnu -fasynchronous-unwind-tables)
set(x86 --target=i686-unknown-linux-gnu -march=pentium4 -fasynchronous-unwind-tables)
set(mips -march=mips32 -mno-abicalls -fno-pic -mno-gpopt)
set(standalone_x86 ${standalone} linux/x86_features.c)
add_runtime(x86-64 MACHINE x86_64.h SOURCES ${standalone_x86} FLAGS ${x86_64} -fno-pic)
add_runtime(x86-64-libc MACHINE x86_64.h SOURCES ${beside_c} FLAGS ${x86_64} -fPIC)
add_runtime(x86 MACHINE x86.h SOURCES ${standalone_x86} FLAGS ${x86} -fno-pic)
add_runtime(x86-libc MACHINE x86.h SOURCES ${beside_c} FLAGS ${x86} -fPIC)
foreach(order mips mipsel)
  add_runtime(${order}-linux MACHINE mips.h SOURCES ${standalone}
              FLAGS --target=${order}-unknown-linux-gnu ${mips} -msoft-float -funwind-tables)
endforeach()
add_custom_target(ppc_target_runtimes DEPENDS ${PPC_RUNTIME_FILES})
set(PPC_RUNTIME_FILES ${PPC_RUNTIME_FILES} PARENT_SCOPE)

add_library(ppc_host_runtime STATIC ${linux} linux/host.c)
target_compile_definitions(ppc_host_runtime PRIVATE PPC_MACHINE="runtime/linux/host.h")
target_include_directories(ppc_host_runtime PUBLIC ${PROJECT_SOURCE_DIR})
