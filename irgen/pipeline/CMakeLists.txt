add_layer(pipeline HEADERS compilation.h pipeline.h
          LINKS check fold lower optimise passes pp support syntax target upp vectorise)
