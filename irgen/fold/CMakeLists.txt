add_layer(fold HEADERS evaluate.h fold.h rules.h value.h LINKS support upp)
embeds(rules.c fold.rules)
add_subdirectory(prove)
