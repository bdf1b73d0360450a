"""Word's files. `preparing` writes out what mammoth would drop, and `reader` hands their lines to the loose reader."""
