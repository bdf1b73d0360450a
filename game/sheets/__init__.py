"""Reads spreadsheets as people really save them, and writes ones that come back unchanged."""
