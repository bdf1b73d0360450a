"""Turns the rules' keys and figures into plain text."""
