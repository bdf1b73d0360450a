"""A reader for each format that questions are imported from. `registry.py` chooses among them."""
