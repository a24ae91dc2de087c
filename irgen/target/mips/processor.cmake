add_processor(Mips TARGETS MIPS MIPS_LINUX MIPSEL_LINUX FOLDERS simulator)

foreach(order mips mipsel)
  add_runtime(${order}-linux MACHINE mips.h SOURCES ${PPC_RUNTIME_ALONE}
              FLAGS --target=${order}-unknown-linux-gnu -march=mips32 -mno-abicalls -fno-pic
                    -mno-gpopt -msoft-float -funwind-tables)
endforeach()
