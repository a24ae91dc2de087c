add_processor(X86 HOST x86_64 TARGETS X86_64 X86)

set(frames -fasynchronous-unwind-tables -fno-omit-frame-pointer -momit-leaf-frame-pointer)
set(x86_64 --target=x86_64-unknown-linux-gnu ${frames})
set(x86 --target=i686-unknown-linux-gnu -march=pentium4 ${frames})
set(alone ${PPC_RUNTIME_ALONE} linux/x86_features.c)
set(beside_libc ${PPC_RUNTIME_BESIDE_LIBC} linux/x86_features.c)
add_runtime(x86-64 MACHINE x86_64.h SOURCES ${alone} FLAGS ${x86_64} -fno-pic)
add_runtime(x86-64-libc MACHINE x86_64.h SOURCES ${beside_libc} FLAGS ${x86_64} -fPIC)
add_runtime(x86 MACHINE x86.h SOURCES ${alone} FLAGS ${x86} -fno-pic)
add_runtime(x86-libc MACHINE x86.h SOURCES ${beside_libc} FLAGS ${x86} -fPIC)

# LLVM's C API cannot list the CPUs that -march may name, but clang does when it is given another.
execute_process(COMMAND ${PPC_CLANG} --target=x86_64 -march=none -fsyntax-only -xc /dev/null
                ERROR_VARIABLE complaint)
string(REGEX MATCH "values are: ([^\n]*)" _ "${complaint}")
string(REPLACE "," "" cpus "${CMAKE_MATCH_1}")
set_property(SOURCE x86/targets.c APPEND PROPERTY COMPILE_DEFINITIONS "X86_64_CPUS=\"${cpus}\"")
