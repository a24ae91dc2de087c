add_layer(record
  SOURCES emulator.c image.c record.c services.c trace.c
  LINKS views)
