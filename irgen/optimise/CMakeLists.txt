add_layer(optimise HEADERS arrays.h facts.h inlining.h loop.h optimise.h split.h
          LINKS fold support upp)
