"""Bots that play the real rules in memory, and what can be learned from them."""
