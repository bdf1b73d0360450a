"""Questions in and out: a small reader for each format, and one plan that every import goes through."""
