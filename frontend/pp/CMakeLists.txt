add_layer(pp
  SOURCES interpret.c json.c pp.c print.c
  LINKS support PkgConfig::JANSSON)
