"""Starts runs, loads them and takes turns, in raids too. Nothing else writes play state."""
