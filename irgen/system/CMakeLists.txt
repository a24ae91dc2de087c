add_layer(system
  SOURCES complain.c files.c interruption.c job.c process.c template.c
  LINKS PkgConfig::GLIB)
