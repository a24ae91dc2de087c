add_layer(java HEADERS java.h LINKS optimise runtime support target upp)
embeds(class.c ProgTrad.java.in)
