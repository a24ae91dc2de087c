add_layer(machine FOLDERS library HEADERS isolation.h machine.h program.h record.h
          LINKS assembler pipeline runtime support target PkgConfig::CAPSTONE PkgConfig::SECCOMP)

# Unicorn has functions of its own under GLib's names, which as a shared library it would put in their
# place. So it is taken as one object, in which all but its API is hidden.
find_library(PPC_UNICORN libunicorn.a HINTS ${UNICORN_LIBRARY_DIRS} REQUIRED)
add_custom_command(OUTPUT unicorn.o DEPENDS ${PPC_UNICORN} VERBATIM
  COMMAND ${PPC_LLD} --relocatable --undefined=uc_open ${PPC_UNICORN} -o unicorn.o
  COMMAND ${PPC_LLVM_OBJCOPY} --strip-debug --wildcard --keep-global-symbol=uc_* unicorn.o)
target_sources(ppc_machine PRIVATE unicorn.o)
