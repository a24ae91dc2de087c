add_layer(mark FOLDERS labs wording HEADERS mark.h
          LINKS assembler fold lower machine page pipeline pp prove runtime support target upp
                PkgConfig::MINIZIP)
