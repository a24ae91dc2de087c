add_layer(vectorise HEADERS vectorise.h LINKS emit optimise upp)
