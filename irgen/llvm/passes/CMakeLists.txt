add_layer(passes HEADERS *.h LINKS emit support)
