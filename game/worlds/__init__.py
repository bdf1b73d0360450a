"""Editing a world with undo, its item and creature sheets, and its file."""
