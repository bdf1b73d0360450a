"""Reads a class list, as a school exports it or a teacher pastes it."""
