add_layer(machine HEADERS record.h LINKS pipeline runtime support target)
