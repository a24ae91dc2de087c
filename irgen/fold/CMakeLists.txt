add_layer(fold
  SOURCES evaluate.c fold.c hidden.c match.c patterns.c program.c rules.c rules_check.c
          rules_parse.c value.c
  LINKS system upp)
embeds(rules.c fold.rules)
add_subdirectory(prove)
