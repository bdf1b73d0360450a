"""Measures the game against its targets, on loopback. See docs/performance.md."""
