add_layer(serve HEADERS serve.h EXCEPT main.c
          LINKS assembler fold machine mark page pipeline prove support target PkgConfig::EVENT)
file(GLOB assets live/*)
embeds(assets.c ${assets} ${PPC_CODEMIRROR}/lib/codemirror.js ${PPC_CODEMIRROR}/lib/codemirror.css)
add_program(ppc-serve serve)
