"""A reader for each format that questions are imported from. `detecting.py` chooses among them."""
