add_processor(AArch64 HOST aarch64 TARGETS AARCH64)

# Atomic operations are written in line, since there is no library to hold them.
set(aarch64 --target=aarch64-unknown-linux-gnu -mno-outline-atomics -fasynchronous-unwind-tables
            -fno-omit-frame-pointer -momit-leaf-frame-pointer)
add_runtime(aarch64 MACHINE aarch64.h SOURCES ${PPC_RUNTIME_ALONE} FLAGS ${aarch64} -fno-pic)
add_runtime(aarch64-libc MACHINE aarch64.h SOURCES ${PPC_RUNTIME_BESIDE_LIBC} FLAGS ${aarch64} -fPIC)
