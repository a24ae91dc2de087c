add_layer(fold
  SOURCES compute.c fold.c hidden.c match.c program.c rules.c rules_check.c rules_parse.c
  LINKS system upp)
embeds(rules.c fold.rules)
