"""Change sets and undo, and copying a world."""
