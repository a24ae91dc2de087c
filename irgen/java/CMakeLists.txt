add_layer(java
  SOURCES array.c cells.c class.c expression.c machine.c statement.c steps.c
  LINKS target)
embeds(class.c ProgTrad.java.in)
