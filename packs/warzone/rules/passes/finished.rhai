// A structure does nothing until it is built.
structure.finished
