generate_parser(generated mips)
add_layer(assembler HEADERS image.h opcodes.h SOURCES ${generated} LINKS support target)
embeds(forms.c pseudo.s)
