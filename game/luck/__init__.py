"""Compares how the dice fell with the odds that each roll had."""
