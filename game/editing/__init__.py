"""Change sets and undo, and the one dump and load of a world."""
