// The structure is finished.
structure.finished
